// Package kuberuntime speaks to the container runtime over CRI.
package kuberuntime

import (
	runtimeapi "k8s.io/cri-api/pkg/apis/runtime/v1"
	kubecontainer "k8s.io/kubernetes/pkg/kubelet/container"
)

type kubeGenericRuntimeManager struct {
	imageService interface {
		ListImages() ([]*runtimeapi.Image, error)
	}
}

// ListImages gives the images on the node's disk.
func (m *kubeGenericRuntimeManager) ListImages() ([]kubecontainer.Image, error) {
	stored, err := m.imageService.ListImages()
	images := make([]kubecontainer.Image, len(stored))
	for i, image := range stored {
		images[i].ID = image.Id
		images[i].Size = image.Bytes
		images[i].Pinned = image.Pinned
	}
	return images, err
}

// Package prober runs containers' liveness, readiness and startup probes.
package prober

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	kubecontainer "k8s.io/kubernetes/pkg/kubelet/container"
	"k8s.io/kubernetes/pkg/kubelet/prober/results"
)

type probeType int

const (
	liveness probeType = iota
	readiness
	startup
)

type manager struct {
	readinessManager, startupManager results.Manager

	getWorker     func(pod types.UID, container string, kind probeType) (*worker, bool)
	statusManager interface {
		GetPodStatus(types.UID) (v1.PodStatus, bool)
	}
	prober interface {
		probe(probeType, v1.Container) (results.Result, error)
	}
}

// UpdatePodStatus marks each container as started and as ready, by its probes' last results.
func (m *manager) UpdatePodStatus(pod types.UID, status *v1.PodStatus) {
	for i := range status.ContainerStatuses {
		container := &status.ContainerStatuses[i]
		started := container.State.Running != nil && m.passes(pod, container, startup, m.startupManager)
		container.Started = &started
		if started {
			container.Ready = m.passes(pod, container, readiness, m.readinessManager)
		}
	}
}

// passes reports whether the probe has succeeded. One that the container lacks always has.
func (m *manager) passes(pod types.UID, container *v1.ContainerStatus, kind probeType, past results.Manager) bool {
	if result, known := past.Get(kubecontainer.ParseContainerID(container.ContainerID)); known {
		return result == results.Success
	}
	_, probed := m.getWorker(pod, container.Name, kind)
	return !probed
}

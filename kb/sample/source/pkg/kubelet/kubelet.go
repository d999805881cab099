// Package kubelet runs a node's pods.
package kubelet

import (
	"context"

	v1 "k8s.io/api/core/v1"
	kubecontainer "k8s.io/kubernetes/pkg/kubelet/container"
)

type probes interface {
	StopLivenessAndStartup(pod *v1.Pod)
	RemovePod(pod *v1.Pod)
}

// Kubelet is the node's agent.
type Kubelet struct {
	probeManager probes
	killPod      func(pod *v1.Pod, gracePeriod *int64) error
}

// syncTerminatingPod stops a pod's containers, waiting out its grace period.
func (kl *Kubelet) syncTerminatingPod(_ context.Context, pod *v1.Pod, _ *kubecontainer.PodStatus, orphan *kubecontainer.Pod, gracePeriod *int64, _ func(*v1.PodStatus)) error {
	if orphan != nil {
		return kl.killPod(pod, gracePeriod)
	}
	kl.probeManager.StopLivenessAndStartup(pod)
	if err := kl.killPod(pod, gracePeriod); err != nil {
		return err
	}
	kl.probeManager.RemovePod(pod)
	return nil
}

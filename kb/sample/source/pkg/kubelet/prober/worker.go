package prober

import (
	v1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	kubecontainer "k8s.io/kubernetes/pkg/kubelet/container"
	"k8s.io/kubernetes/pkg/kubelet/prober/results"
)

// worker runs one probe of one container, again and again.
type worker struct {
	pod            *v1.Pod
	container      v1.Container
	probeType      probeType
	resultsManager results.Manager
	probeManager   *manager
}

// doProbe probes once, and says whether the worker should go on.
func (w *worker) doProbe() bool {
	status, found := w.probeManager.statusManager.GetPodStatus(w.pod.UID)
	if !found {
		return true
	}
	if podutil.IsPodPhaseTerminal(status.Phase) {
		return false
	}
	// A failing liveness or startup probe would restart a container that is meant to stop.
	if w.pod.DeletionTimestamp != nil && w.probeType != readiness {
		return false
	}
	for _, container := range status.ContainerStatuses {
		started := container.Started != nil && *container.Started
		if container.Name != w.container.Name || started == (w.probeType == startup) {
			continue
		}
		if result, err := w.probeManager.prober.probe(w.probeType, w.container); err == nil {
			w.resultsManager.Set(kubecontainer.ParseContainerID(container.ContainerID), result)
		}
	}
	return true
}

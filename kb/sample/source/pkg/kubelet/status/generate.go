package status

import (
	v1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
)

// GeneratePodReadyCondition says whether the pod is ready and, if not, why.
func GeneratePodReadyCondition(spec *v1.PodSpec, _ []v1.PodCondition, statuses []v1.ContainerStatus, phase v1.PodPhase) v1.PodCondition {
	if podutil.IsPodPhaseTerminal(phase) {
		return unready("PodEnded")
	}
	ready := map[string]bool{}
	for _, status := range statuses {
		ready[status.Name] = status.Ready
	}
	for _, container := range spec.Containers {
		if !ready[container.Name] {
			return unready("ContainersNotReady")
		}
	}
	return v1.PodCondition{Type: v1.PodReady, Status: v1.ConditionTrue}
}

func unready(reason string) v1.PodCondition {
	return v1.PodCondition{Type: v1.PodReady, Status: v1.ConditionFalse, Reason: reason}
}

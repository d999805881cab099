// Package pod answers questions about a pod's state.
package pod

import v1 "k8s.io/api/core/v1"

// IsPodTerminal reports whether the pod has ended for good.
func IsPodTerminal(pod *v1.Pod) bool {
	return IsPodPhaseTerminal(pod.Status.Phase)
}

// IsPodPhaseTerminal reports whether a pod can never leave this phase.
func IsPodPhaseTerminal(phase v1.PodPhase) bool {
	switch phase {
	case v1.PodSucceeded, v1.PodFailed:
		return true
	}
	return false
}

// IsPodReady reports whether the pod's Ready condition is true.
func IsPodReady(pod *v1.Pod) bool {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == v1.PodReady {
			return condition.Status == v1.ConditionTrue
		}
	}
	return false
}

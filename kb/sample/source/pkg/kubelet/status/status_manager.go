// Package status works out what the kubelet reports of its pods.
package status

import (
	v1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
)

// mergePodStatus gives the status to send. A pod has not ended while its containers may run.
func mergePodStatus(sent, fresh v1.PodStatus, mayStillRun bool) v1.PodStatus {
	if mayStillRun && podutil.IsPodPhaseTerminal(fresh.Phase) {
		fresh.Phase = sent.Phase
	}
	if podutil.IsPodPhaseTerminal(fresh.Phase) {
		for i, condition := range fresh.Conditions {
			if condition.Type == v1.PodReady || condition.Type == v1.ContainersReady {
				fresh.Conditions[i].Status = v1.ConditionFalse
			}
		}
	}
	return fresh
}

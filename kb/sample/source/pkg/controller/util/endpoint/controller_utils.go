// Package endpoint holds what the Endpoints and EndpointSlice controllers share.
package endpoint

import (
	v1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
)

// ShouldPodBeInEndpoints reports whether traffic could still reach the pod.
func ShouldPodBeInEndpoints(pod *v1.Pod, includeTerminating bool) bool {
	if podutil.IsPodTerminal(pod) {
		return false
	}
	addressed := pod.Status.PodIP != "" || len(pod.Status.PodIPs) > 0
	leaving := pod.DeletionTimestamp != nil
	return addressed && (includeTerminating || !leaving)
}

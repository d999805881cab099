package endpointslice

import (
	v1 "k8s.io/api/core/v1"
	discovery "k8s.io/api/discovery/v1"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/features"
)

// podToEndpoint describes one pod as an entry of an EndpointSlice.
func podToEndpoint(pod *v1.Pod, _ *v1.Node, service *v1.Service, _ discovery.AddressType) discovery.Endpoint {
	var endpoint discovery.Endpoint
	for _, address := range pod.Status.PodIPs {
		endpoint.Addresses = append(endpoint.Addresses, address.IP)
	}
	answering, leaving := podutil.IsPodReady(pod), pod.DeletionTimestamp != nil
	ready := answering && !leaving
	if service.Spec.PublishNotReadyAddresses {
		ready = true
	}
	endpoint.Conditions.Ready = &ready
	if utilfeature.DefaultFeatureGate.Enabled(features.EndpointSliceTerminatingCondition) {
		endpoint.Conditions.Serving, endpoint.Conditions.Terminating = &answering, &leaving
	}
	return endpoint
}

package endpointslice

import (
	"time"

	v1 "k8s.io/api/core/v1"
	discovery "k8s.io/api/discovery/v1"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/kubernetes/pkg/controller/endpointslice/metrics"
	endpointutil "k8s.io/kubernetes/pkg/controller/util/endpoint"
	"k8s.io/kubernetes/pkg/features"
)

type endpointSet map[string]*discovery.Endpoint

func (s endpointSet) Insert(endpoint *discovery.Endpoint) { s[endpoint.Addresses[0]] = endpoint }

type reconciler struct {
	write func(wanted endpointSet, existing []*discovery.EndpointSlice, counts *metrics.ServicePortCache) error
}

func (r *reconciler) reconcile(service *v1.Service, pods []*v1.Pod, existing []*discovery.EndpointSlice, changed time.Time) error {
	return r.reconcileByAddressType(service, pods, existing, changed, discovery.AddressTypeIPv4)
}

func (r *reconciler) reconcileByAddressType(service *v1.Service, pods []*v1.Pod, existing []*discovery.EndpointSlice, _ time.Time, family discovery.AddressType) error {
	keepLeaving := utilfeature.DefaultFeatureGate.Enabled(features.EndpointSliceTerminatingCondition)
	wanted := endpointSet{}
	for _, pod := range pods {
		if endpointutil.ShouldPodBeInEndpoints(pod, keepLeaving || service.Spec.PublishNotReadyAddresses) {
			endpoint := podToEndpoint(pod, nil, service, family)
			wanted.Insert(&endpoint)
		}
	}
	counts := metrics.NewServicePortCache()
	return r.write(wanted, existing, counts)
}

// Package endpoint keeps each Service's Endpoints in step with its pods.
package endpoint

import (
	v1 "k8s.io/api/core/v1"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/kubernetes/pkg/api/v1/endpoints"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	endpointutil "k8s.io/kubernetes/pkg/controller/util/endpoint"
)

// Controller writes Endpoints.
type Controller struct {
	services listers.ServiceLister
	pods     listers.PodLister
	publish  func(*v1.Service, []v1.EndpointSubset) error
}

func (c *Controller) syncService(key string) error {
	namespace, name, err := cache.SplitMetaNamespaceKey(key)
	if err != nil {
		return err
	}
	service, err := c.services.Services(namespace).Get(name)
	if err != nil {
		return err
	}
	pods, err := c.pods.Pods(namespace).List(service.Spec.Selector)
	if err != nil {
		return err
	}
	publishAll := service.Spec.PublishNotReadyAddresses
	var subset v1.EndpointSubset
	var ready, unready []v1.EndpointAddress
	for _, pod := range pods {
		if !endpointutil.ShouldPodBeInEndpoints(pod, publishAll) {
			continue
		}
		address := v1.EndpointAddress{IP: pod.Status.PodIP}
		if publishAll || podutil.IsPodReady(pod) {
			ready = append(ready, address)
		} else {
			unready = append(unready, address)
		}
	}
	subset.Addresses, subset.NotReadyAddresses = ready, unready
	return c.publish(service, endpoints.RepackSubsets([]v1.EndpointSubset{subset}))
}

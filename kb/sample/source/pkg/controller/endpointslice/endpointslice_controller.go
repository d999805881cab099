// Package endpointslice keeps each Service's EndpointSlices in step with its pods.
package endpointslice

import (
	"time"

	discovery "k8s.io/api/discovery/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	discoverylisters "k8s.io/client-go/listers/discovery/v1"
	"k8s.io/client-go/tools/cache"
)

// Controller writes EndpointSlices.
type Controller struct {
	services   corelisters.ServiceLister
	pods       corelisters.PodLister
	slices     discoverylisters.EndpointSliceLister
	reconciler *reconciler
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
	existing, err := c.slices.EndpointSlices(namespace).List(name)
	if err != nil {
		return err
	}
	existing = dropEndpointSlicesPendingDeletion(existing)
	return c.reconciler.reconcile(service, pods, existing, time.Now())
}

// dropEndpointSlicesPendingDeletion leaves out slices whose endpoints would vanish with them.
func dropEndpointSlicesPendingDeletion(all []*discovery.EndpointSlice) []*discovery.EndpointSlice {
	var staying []*discovery.EndpointSlice
	for _, slice := range all {
		if slice.DeletionTimestamp != nil {
			continue
		}
		staying = append(staying, slice)
	}
	return staying
}

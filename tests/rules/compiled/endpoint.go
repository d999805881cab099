// pkg/controller/endpoint
package endpoint

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"
)

func TestKb(t *testing.T) {
	placement := func(c kbCase) string {
		service := c.service()
		if value, ok := c["tolerate_unready_annotation"].(bool); ok {
			key := "service.alpha.kubernetes.io/tolerate-unready-endpoints"
			service.Annotations = map[string]string{key: fmt.Sprint(value)}
		}
		client := fake.NewSimpleClientset()
		core := informers.NewSharedInformerFactory(client, 0).Core().V1()
		controller := NewEndpointController(t.Context(), core.Pods(), core.Services(), core.Endpoints(), client, 0)
		kbMust(core.Pods().Informer().GetStore().Add(c.pod()))
		kbMust(core.Services().Informer().GetStore().Add(service))
		kbMust(controller.syncService(t.Context(), "default/web"))
		written, err := client.CoreV1().Endpoints("default").Get(t.Context(), "web", metav1.GetOptions{})
		kbMust(err)
		for _, subset := range written.Subsets {
			if len(subset.Addresses) > 0 {
				return "ready"
			}
			if len(subset.NotReadyAddresses) > 0 {
				return "not_ready"
			}
		}
		return "absent"
	}
	kbPlay(t, map[string]func(kbCase) kbCase{
		"endpoint-filter.endpoints":   func(c kbCase) kbCase { return kbCase{"published": placement(c) != "absent"} },
		"publish-not-ready.endpoints": func(c kbCase) kbCase { return kbCase{"placement": placement(c)} },
	})
}

// staging/src/k8s.io/endpointslice
package endpointslice

import (
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	discovery "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/tools/record"
	"k8s.io/endpointslice/util"
	"k8s.io/klog/v2"
)

func TestKb(t *testing.T) {
	conditions := func(of discovery.EndpointConditions) kbCase {
		return kbCase{"ready": of.Ready, "serving": of.Serving, "terminating": of.Terminating}
	}
	reconciled := func(c kbCase) kbCase {
		client := fake.NewSimpleClientset()
		nodes := informers.NewSharedInformerFactory(client, 0).Core().V1().Nodes()
		kbMust(nodes.Informer().GetStore().Add(&v1.Node{ObjectMeta: metav1.ObjectMeta{Name: "node"}}))
		pod := c.pod()
		pod.Spec.NodeName = "node"
		reconciler := NewReconciler(client, nodes.Lister(), 100, util.NewEndpointSliceTracker(), nil, &record.FakeRecorder{}, "kb")
		kbMust(reconciler.Reconcile(klog.Background(), c.service(), []*v1.Pod{pod}, nil, time.Now()))
		written, err := client.DiscoveryV1().EndpointSlices("default").List(t.Context(), metav1.ListOptions{})
		kbMust(err)
		result := conditions(discovery.EndpointConditions{})
		result["included"] = false
		for _, endpoint := range written.Items[0].Endpoints {
			result = conditions(endpoint.Conditions)
			result["included"] = true
		}
		return result
	}
	filter := func(c kbCase) kbCase {
		return kbCase{"included": util.ShouldPodBeInEndpoints(c.pod(), c["include_terminating"] != false)}
	}
	kbPlay(t, map[string]func(kbCase) kbCase{
		"endpoint-filter.filter":    filter,
		"endpoint-filter.ip-fields": filter,
		"endpoint-filter.slices":    func(c kbCase) kbCase { return kbCase{"published": reconciled(c)["included"]} },
		"publish-not-ready.filter":  filter,
		"publish-not-ready.slices":  reconciled,
		"endpoint-conditions.conditions": func(c kbCase) kbCase {
			return conditions(podToEndpoint(c.pod(), nil, c.service(), "IPv4").Conditions)
		},
	})
}

// pkg/registry/core/pod/storage
package storage

import (
	"context"
	"testing"

	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/client-go/kubernetes/fake"
	api "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/apis/policy"
)

type kbStore struct {
	rest.StandardStorage
	pod     *api.Pod
	deleted bool
}

func (s *kbStore) Get(context.Context, string, *metav1.GetOptions) (runtime.Object, error) {
	return s.pod, nil
}

func (s *kbStore) Update(context.Context, string, rest.UpdatedObjectInfo, rest.ValidateObjectFunc, rest.ValidateObjectUpdateFunc, bool, *metav1.UpdateOptions) (runtime.Object, bool, error) {
	return s.pod, false, nil
}

func (s *kbStore) Delete(context.Context, string, rest.ValidateObjectFunc, *metav1.DeleteOptions) (runtime.Object, bool, error) {
	s.deleted = true
	return nil, true, nil
}

func TestKb(t *testing.T) {
	podOf := func(c kbCase) *api.Pod {
		pod := &api.Pod{ObjectMeta: c.pod().ObjectMeta}
		pod.Status.Phase = api.PodPhase(c.text("phase", "Running"))
		if c.is("pod_ready") {
			pod.Status.Conditions = []api.PodCondition{{Type: "Ready", Status: "True"}}
		}
		return pod
	}
	evict := func(c kbCase) kbCase {
		store, named := &kbStore{pod: podOf(c)}, metav1.ObjectMeta{Namespace: "default", Name: "web"}
		budget := &policyv1.PodDisruptionBudget{ObjectMeta: named}
		budget.Spec.Selector = &metav1.LabelSelector{MatchLabels: store.pod.Labels}
		budget.Status.CurrentHealthy = c.number("current_healthy")
		budget.Status.DesiredHealthy = c.number("desired_healthy")
		budget.Status.DisruptionsAllowed = c.number("disruptions_allowed")
		if chosen := policyv1.UnhealthyPodEvictionPolicyType(c.text("eviction_policy", "unset")); chosen != "unset" {
			budget.Spec.UnhealthyPodEvictionPolicy = &chosen
		}
		client, ctx := fake.NewSimpleClientset(budget), request.WithNamespace(t.Context(), "default")
		_, err := newEvictionStorage(store, client.PolicyV1()).Create(ctx, "web", &policy.Eviction{ObjectMeta: named}, nil, &metav1.CreateOptions{})
		result := kbCase{"evicted": store.deleted, "http_status": "success"}
		if err != nil {
			result["http_status"] = err.(*errors.StatusError).ErrStatus.Code
		}
		after, err := client.PolicyV1().PodDisruptionBudgets("default").Get(ctx, "web", metav1.GetOptions{})
		kbMust(err)
		result["budget_decremented"] = after.Status.DisruptionsAllowed < c.number("disruptions_allowed")
		return result
	}
	kbPlay(t, map[string]func(kbCase) kbCase{
		"eviction-budget.ignore": func(c kbCase) kbCase {
			pod := podOf(c)
			return kbCase{"can_ignore_pdb": canIgnorePDB(pod), "enforce_resource_version": shouldEnforceResourceVersion(pod)}
		},
		"eviction-budget.create": evict,
		"eviction-budget.policy": func(c kbCase) kbCase {
			c["desired_healthy"] = 1.0
			return kbCase{"evicted": evict(c)["evicted"]}
		},
	})
}

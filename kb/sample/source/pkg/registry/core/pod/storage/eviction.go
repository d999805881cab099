// Package storage serves pods and their subresources.
package storage

import (
	"context"
	"net/http"

	v1 "k8s.io/api/core/v1"
	budgets "k8s.io/api/policy/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	api "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/apis/policy"
)

// EvictionREST serves the eviction subresource.
type EvictionREST struct {
	store   rest.StandardStorage
	budgets interface {
		UpdateStatus(*budgets.PodDisruptionBudget)
	}
	getPodDisruptionBudgets func(*api.Pod) ([]budgets.PodDisruptionBudget, error)
}

type status struct{ Code int32 }

type refusal struct{ ErrStatus status }

func (*refusal) Error() string { return "the pod's disruption budget is spent" }

// Create evicts a pod, if its disruption budgets allow that.
func (r *EvictionREST) Create(ctx context.Context, _ string, request runtime.Object, _ rest.ValidateObjectFunc, _ *metav1.CreateOptions) (runtime.Object, error) {
	name := request.(*policy.Eviction).Name
	found, err := r.store.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	if pod := found.(*api.Pod); !canIgnorePDB(pod) {
		if err := r.charge(pod); err != nil {
			return nil, err
		}
	}
	deleted, _, err := r.store.Delete(ctx, name)
	return deleted, err
}

// charge takes one disruption from each of the pod's budgets.
func (r *EvictionREST) charge(pod *api.Pod) error {
	covering, err := r.getPodDisruptionBudgets(pod)
	for _, budget := range covering {
		healthy, needed := budget.Status.CurrentHealthy, budget.Status.DesiredHealthy
		if !podutil.IsPodReady(pod) && needed > 0 && healthy >= needed {
			continue
		}
		if budget.Status.DisruptionsAllowed == 0 {
			return &refusal{status{http.StatusTooManyRequests}}
		}
		budget.Status.DisruptionsAllowed--
		r.budgets.UpdateStatus(&budget)
	}
	return err
}

// canIgnorePDB reports whether evicting the pod disrupts nothing.
func canIgnorePDB(pod *api.Pod) bool {
	return pod.Status.Phase == v1.PodPending || !shouldEnforceResourceVersion(pod)
}

// shouldEnforceResourceVersion reports whether the pod could still start to serve.
func shouldEnforceResourceVersion(pod *api.Pod) bool {
	return !podutil.IsPodTerminal(pod) && pod.DeletionTimestamp.IsZero()
}

format: 1
name: eviction-budget
statement: >
  Succeeded, Failed, Pending and deleting pods are evicted whatever the disruption budget says.
  An unready pod passes a spent budget only while the healthy pods suffice, or under the
  AlwaysAllow policy.
announced_by: [83906, 91342, 94381]
since: v1.19.0
topics: [[evict, PDB], [evict, disruption budget], [evict, PodDisruptionBudget], [canIgnorePDB]]
stated_as:
  - [evict, pending|terminal|succeeded|deletiontimestamp, pdb|disruption budget, not check|enforc]
  - [evict, pending|terminal|succeeded|deletiontimestamp, pdb|disruption budget, ignor|bypass]
  - [unhealthy pod|unready pod, pdb|disruption budget, enough healthy, evict]
  - [evict, deletiontimestamp|deletion timestamp, always, succeed]
imports:
  budgets: k8s.io/api/policy/v1beta1
  metav1: k8s.io/apimachinery/pkg/apis/meta/v1
tests:
  - {path: pkg/registry/core/pod/storage/eviction_test.go, function: TestEvictionIngorePDB}
  - {path: pkg/registry/core/pod/storage/eviction_test.go, function: TestEvictionIgnorePDB}
parts:
  - name: ignore
    checks: the budget is ignored for just the finished, pending and deleting pods
    fails: The disruption budget is ignored for the wrong pods
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      deleting: [false, true]
    setup: |
      pod := &api.Pod{}
      pod.Status.Phase = phase
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
    call: |
      got.can_ignore_pdb = canIgnorePDB(pod)
      got.enforce_resource_version = shouldEnforceResourceVersion(pod)
    expect: want.can_ignore_pdb = deleting || phase != "Running" && phase != "Unknown"
    bindings:
      - path: pkg/registry/core/pod/storage/eviction.go
        function: canIgnorePDB
        signature: (*api.Pod) bool

  - name: create
    checks: an eviction passes a spent budget only for those pods, and for unready ones that it can spare
    fails: A disruption budget stops, or lets through, the wrong eviction
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      deleting: [false, true]
      pod_ready: [false, true]
      current_healthy: [0, 1, 2]
      desired_healthy: [0, 1]
      disruptions_allowed: [0, 1]
    stand_ins:
      retry.OnError: return args[2]()
      retry.RetryOnConflict: return args[1]()
      store.Get: return pod, nil
      store.Update: return pod, false, nil
      store.Delete: got.evicted = true; return nil, true, nil
      DefaultUpdatedObjectInfo:
      meta.NewAccessor: return struct{ ResourceVersion any }{func(any) (string, error) { return "2", nil }}
      getPodDisruptionBudgets: return []any{budget}, nil
      UpdateDisruptionAllowedCondition:
      UpdateStatus: got.budget_decremented = true; return nil, nil
    setup: |
      if disruptions_allowed != max(0, current_healthy-desired_healthy) { skip() }
      pod := &api.Pod{}
      pod.Name, pod.Status.Phase = "web", phase
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
      if pod_ready { pod.Status.Conditions = []api.PodCondition{{Type: "Ready", Status: "True"}} }
      budget := budgets.PodDisruptionBudget{}
      budget.Status.CurrentHealthy, budget.Status.DesiredHealthy = current_healthy, desired_healthy
      eviction := &policy.Eviction{}
      eviction.Name = "web"
      got.evicted, got.budget_decremented = false, false
    call: |
      budget.Status.DisruptionsAllowed = disruptions_allowed
      _, err := receiver.Create("web", eviction, nil, &metav1.CreateOptions{})
      spares_unready := true
    expect: |
      got.http_status = "success"
      if err != nil { got.http_status = err.ErrStatus.Code }
      spare := !pod_ready && current_healthy >= desired_healthy && desired_healthy > 0
      if deleting || phase != "Running" && phase != "Unknown" || spare && spares_unready {
        want.evicted, want.budget_decremented = true, false
      } else if !spare {
        want.evicted = disruptions_allowed > 0
      }
    bindings:
      - path: pkg/registry/core/pod/storage/eviction.go
        function: EvictionREST.Create
        signature: (Context, Object, ValidateObjectFunc, bool) (Object, error)
        until: v1.12.0
        call: |
          budget.Status.PodDisruptionsAllowed = disruptions_allowed
          _, err := receiver.Create(nil, eviction, nil, false)
          spares_unready := false
      - path: pkg/registry/core/pod/storage/eviction.go
        function: EvictionREST.Create
        signature: (Context, string, Object, ValidateObjectFunc, *CreateOptions) (Object, error)
        until: v1.20.0
        call: |
          budget.Status.DisruptionsAllowed = disruptions_allowed
          _, err := receiver.Create("web", eviction, nil, &metav1.CreateOptions{})
          spares_unready := false
      - path: pkg/registry/core/pod/storage/eviction.go
        function: EvictionREST.Create
        signature: (Context, string, Object, ValidateObjectFunc, *CreateOptions) (Object, error)

  - name: policy
    checks: under the AlwaysAllow policy, and no other, an unready pod passes a budget that is short of healthy pods
    fails: An eviction does not follow the budget's policy for unready pods
    inputs:
      pod_ready: [false, true]
    gates: {gate_eviction_policy: PDBUnhealthyPodEvictionPolicy}
    stand_ins:
      retry.OnError: return args[2]()
      retry.RetryOnConflict: return args[1]()
      store.Get: return pod, nil
      store.Update: return pod, false, nil
      store.Delete: got.evicted = true; return nil, true, nil
      DefaultUpdatedObjectInfo:
      meta.NewAccessor: return struct{ ResourceVersion any }{func(any) (string, error) { return "2", nil }}
      getPodDisruptionBudgets: return []any{budget}, nil
    setup: |
      pod, budget, eviction := &api.Pod{}, budgets.PodDisruptionBudget{}, &policy.Eviction{}
      pod.Status.Phase, budget.Status.DesiredHealthy = "Running", 1
      if pod_ready { pod.Status.Conditions = []api.PodCondition{{Type: "Ready", Status: "True"}} }
      if eviction_policy != "unset" { budget.Spec.UnhealthyPodEvictionPolicy = &eviction_policy }
      got.evicted = false
    call: receiver.Create("", eviction, nil, &metav1.CreateOptions{})
    expect: want.evicted = gate_eviction_policy && eviction_policy == "AlwaysAllow" && !pod_ready
    bindings:
      - path: pkg/registry/core/pod/storage/eviction.go
        function: EvictionREST.Create
        signature: (Context, string, Object, ValidateObjectFunc, *CreateOptions) (Object, error)
        until: v1.26.0
        inputs: {eviction_policy: [unset]}
      - path: pkg/registry/core/pod/storage/eviction.go
        function: EvictionREST.Create
        signature: (Context, string, Object, ValidateObjectFunc, *CreateOptions) (Object, error)
        inputs: {eviction_policy: [unset, IfHealthyBudget, AlwaysAllow]}

live:
  - name: eviction
    checks: the budget stops only running pods that it cannot spare
    inputs:
      phase: [Pending, Running, Succeeded, Failed]
      deleting: [false, true]
      pod_ready: [false, true]
      desired_healthy: [1, 2]
    steps:
      - pod: {name: web, labels: {app: web}, phase: $phase, ready: $pod_ready, deleting: $deleting}
      - pod: {name: healthy, labels: {app: web}, ready: true}
      - create:
          kind: PodDisruptionBudget
          metadata: {name: web}
          spec: {minAvailable: $desired_healthy, selector: {matchLabels: {app: web}}}
      - read: {budget: PodDisruptionBudget/web}
        until: budget.status.expectedPods == `2`
      - {evict: Pod/web, accepted: evicted}
    expect:
      - when: deleting || phase != 'Running'
        then: {evicted: true}
      - when: desired_healthy == `2`
        then: {evicted: false}
      - when: pod_ready
        then: {evicted: true}
      - since: v1.20.0
        then: {evicted: true}

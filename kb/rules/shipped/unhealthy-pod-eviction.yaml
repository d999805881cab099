format: 1
name: unhealthy-pod-eviction
statement: >
  With unhealthyPodEvictionPolicy AlwaysAllow, an unready pod is evicted even when its budget is
  short of healthy pods. A ready pod is not.
announced_by: [113375]
since: v1.27.0
topics: [[unhealthyPodEvictionPolicy], [PDBUnhealthyPodEvictionPolicy]]
stated_as:
  - [alwaysallow, allows pods to be evicted, regardless]
live:
  - name: eviction
    checks: only AlwaysAllow lets an unready pod pass a budget that is short
    inputs:
      policy: [AlwaysAllow, IfHealthyBudget]
      pod_ready: [false, true]
    steps:
      - pod: {name: web, labels: {app: web}, ready: $pod_ready}
      - create:
          kind: PodDisruptionBudget
          metadata: {name: web}
          spec:
            minAvailable: 2
            selector: {matchLabels: {app: web}}
            unhealthyPodEvictionPolicy: $policy
      - read: {budget: PodDisruptionBudget/web}
        until: budget.status.expectedPods == `1`
      - {evict: Pod/web, accepted: evicted}
    expect:
      - when: policy == 'AlwaysAllow' && !pod_ready
        then: {evicted: true}
      - then: {evicted: false}

format: 1
name: disruption-target
statement: >
  A pod that is evicted, or deleted for a NoExecute taint, gets the condition DisruptionTarget with
  that reason. A pod that a user deletes does not.
announced_by: [110959]
since: v1.26.0
topics: [[DisruptionTarget], [PodDisruptionConditions]]
stated_as:
  - [disruptiontarget, evictionbyevictionapi, deletionbytaintmanager]
live:
  - name: condition
    checks: the condition names what disrupted the pod
    inputs:
      cause: [eviction, taint, deletion]
    steps:
      - create:
          kind: Node
          metadata: {name: $case}
          status: {conditions: [{type: Ready, status: "True"}]}
      - pod: {name: web, ready: true, spec: {nodeName: $case}}
      - when: cause == 'eviction'
        evict: Pod/web
      - when: cause == 'taint'
        patch: Node/$case
        to: {spec: {taints: [{key: example.com/drain, effect: NoExecute}]}}
      - when: cause == 'deletion'
        delete: Pod/web
      - read: {pod: Pod/web}
        until: pod.metadata.deletionTimestamp
        results:
          reason: pod.status.conditions[?type == 'DisruptionTarget'] | [0].reason
    expect:
      - when: cause == 'eviction'
        then: {reason: EvictionByEvictionAPI}
      - when: cause == 'taint'
        then: {reason: DeletionByTaintManager}
      - then: {reason: unset}

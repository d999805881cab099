format: 1
name: pod-gc-sets-failed
statement: Pod garbage collection sets a pod that has not finished to Failed before it deletes it.
announced_by: [113360]
since: v1.26.0
topics: [[PodGC, Failed], [pod garbage collection, Failed]]
stated_as:
  - [podgc|pod garbage collect, failed, before delet]
live:
  - name: unscheduled
    checks: a terminating pod that never got a node is Failed when it is collected
    inputs:
      phase: [Pending, Succeeded]
    steps:
      - pod: {name: web, phase: $phase, has_ip: false, deleting: true, spec: {nodeName: ""}}
      - read: {asked: deletions, pod: Pod/web}
        until: asked[?name == 'web']
        results:
          final_phase: pod.status.phase
    expect:
      - when: phase == 'Succeeded'
        then: {final_phase: Succeeded}
      - then: {final_phase: Failed}

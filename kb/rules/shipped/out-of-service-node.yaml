format: 1
name: out-of-service-node
statement: >
  A terminating pod is deleted by force when its node is not ready and has the out-of-service taint,
  and not for either alone.
announced_by: [108486, 113511]
since: v1.26.0
topics: [[out-of-service], [non-graceful node shutdown], [NodeOutOfServiceVolumeDetach]]
stated_as:
  - [pod, out of service, force, delet]
live:
  - name: force-deletion
    checks: pod garbage collection ends the grace period on just such a node
    inputs:
      out_of_service: [true, false]
      node_ready: ["False", "True"]
    steps:
      - create:
          kind: Node
          metadata: {name: $case}
          status: {conditions: [{type: Ready, status: $node_ready}]}
      - when: out_of_service
        patch: Node/$case
        to: {spec: {taints: [{key: node.kubernetes.io/out-of-service, effect: NoSchedule}]}}
      - pod: {name: web, deleting: true, spec: {nodeName: $case}}
      # In every release, the collector's round ends with terminating pods that have no node.
      - pod: {name: sentinel, phase: Pending, deleting: true, spec: {nodeName: ""}}
      - read: {asked: deletions, pod: Pod/web}
        until: asked[?name == 'sentinel']
        results:
          forced: pod.metadata.deletionGracePeriodSeconds == `0`
    expect:
      - when: out_of_service && node_ready == 'False'
        then: {forced: true}
      - then: {forced: false}

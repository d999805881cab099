format: 1
name: terminal-phases
statement: >
  Terminal means Failed or Succeeded, and nothing else. A deletion timestamp makes a pod
  terminating, not terminal.
announced_by: [110255, 110258, 110259, 110260]
topics:
  - [terminal pod]
  - [terminal phase]
  - [terminal state, pod]
  - [IsPodTerminal]
  - [IsPodPhaseTerminal]
imports:
  v1: k8s.io/api/core/v1
  metav1: k8s.io/apimachinery/pkg/apis/meta/v1
tests:
  - {path: pkg/api/v1/pod/util_test.go, function: TestIsPodTerminal}
parts:
  - name: phase
    checks: the terminal phases are Failed and Succeeded
    fails: The terminal phases are not just Failed and Succeeded
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
    call: got.terminal = IsPodPhaseTerminal(v1.PodPhase(phase))
    expect: want.terminal = phase == "Failed" || phase == "Succeeded"
    bindings:
      - path: pkg/api/v1/pod/util.go
        function: IsPodPhaseTerminal
        signature: (v1.PodPhase) bool
        since: [v1.22.11, v1.23.8, v1.24.2, v1.25.0-alpha.1]

  - name: pod
    checks: only its phase makes a pod terminal
    fails: Whether a pod is terminal does not follow from its phase
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      restart_policy: [Always, OnFailure, Never]
      deleting: [false, true]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase, pod.Spec.RestartPolicy = phase, restart_policy
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
    call: got.terminal = IsPodTerminal(pod)
    expect: want.terminal = phase == "Failed" || phase == "Succeeded"
    bindings:
      - path: pkg/api/v1/pod/util.go
        function: IsPodTerminal
        signature: (*v1.Pod) bool
        since: [v1.22.11, v1.23.8, v1.24.2, v1.25.0-alpha.1]

  - name: copy-phase
    checks: the endpoint filter's own copy has the same terminal phases
    fails: In the endpoint filter's own copy, the terminal phases are not just Failed and Succeeded
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
    call: got.terminal = isPodPhaseTerminal(v1.PodPhase(phase))
    expect: want.terminal = phase == "Failed" || phase == "Succeeded"
    bindings:
      - path: staging/src/k8s.io/endpointslice/util/controller_utils.go
        function: isPodPhaseTerminal
        signature: (v1.PodPhase) bool
        since: v1.28.0

  - name: copy-pod
    checks: the endpoint filter's own copy goes only by the pod's phase
    fails: In the endpoint filter's own copy, whether a pod is terminal does not follow from its phase
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      restart_policy: [Always, OnFailure, Never]
      deleting: [false, true]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase, pod.Spec.RestartPolicy = phase, restart_policy
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
    call: got.terminal = isPodTerminal(pod)
    expect: want.terminal = phase == "Failed" || phase == "Succeeded"
    bindings:
      - path: staging/src/k8s.io/endpointslice/util/controller_utils.go
        function: isPodTerminal
        signature: (*v1.Pod) bool
        since: v1.28.0

# A Service that publishes unready addresses lists every pod with an IP that is not terminal.
live:
  - name: phase
    checks: the phases that the Endpoints controller treats as terminal are Failed and Succeeded
    since: [v1.22.11, v1.23.8, v1.24.2, v1.25.0-alpha.1]
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
    steps:
      - pod: {name: web, labels: {app: web}, phase: $phase}
      - create:
          kind: Service
          metadata: {name: web}
          spec: {clusterIP: None, selector: {app: web}, publishNotReadyAddresses: true}
      - pod: {name: sentinel, ready: true, labels: {app: web}}
      - read: {endpoints: Endpoints/web}
        until: endpoints.subsets[].addresses[] | [?targetRef.name == 'sentinel']
        results:
          terminal: "!contains(endpoints.subsets[].addresses[].targetRef.name, 'web')"
    expect:
      - when: phase == 'Failed' || phase == 'Succeeded'
        then: {terminal: true}
      - then: {terminal: false}

  - name: pod
    checks: neither its readiness nor its deletion makes a pod terminal
    since: [v1.22.11, v1.23.8, v1.24.2, v1.25.0-alpha.1]
    inputs:
      phase: [Running, Failed]
      pod_ready: [false, true]
      deleting: [false, true]
    steps:
      - pod: {name: web, labels: {app: web}, phase: $phase, ready: $pod_ready, deleting: $deleting}
      - create:
          kind: Service
          metadata: {name: web}
          spec: {clusterIP: None, selector: {app: web}, publishNotReadyAddresses: true}
      - pod: {name: sentinel, ready: true, labels: {app: web}}
      - read: {endpoints: Endpoints/web}
        until: endpoints.subsets[].addresses[] | [?targetRef.name == 'sentinel']
        results:
          terminal: "!contains(endpoints.subsets[].addresses[].targetRef.name, 'web')"
    expect:
      - when: phase == 'Failed' || phase == 'Succeeded'
        then: {terminal: true}
      - then: {terminal: false}

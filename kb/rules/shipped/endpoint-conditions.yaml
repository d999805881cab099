format: 1
name: endpoint-conditions
statement: >
  An endpoint is serving when its pod is ready, and terminating when its pod is being deleted. It is
  ready when it is serving and not terminating, or when the Service sets publishNotReadyAddresses.
announced_by: [92968, 103596, 113351]
since: v1.20.0
topics:
  - [EndpointSliceTerminatingCondition]
  - [endpoint, serving, terminating]
  - [terminating endpoint]
stated_as:
  - [serving, terminating, readiness, track|follow|reflect]
terms:
  ready: {ready: true}
  serving: {serving: true}
  terminating: {deleting: true}
  publishNotReadyAddresses: {publish_not_ready: true}
imports:
  v1: k8s.io/api/core/v1
  metav1: k8s.io/apimachinery/pkg/apis/meta/v1
tests:
  - {path: pkg/controller/endpointslice/utils_test.go, function: TestPodToEndpoint}
  - {path: staging/src/k8s.io/endpointslice/utils_test.go, function: TestPodToEndpoint}
parts:
  - name: conditions
    checks: ready, serving and terminating follow from the pod and the Service
    fails: An endpoint's conditions do not follow from its pod and Service
    inputs:
      pod_ready: [false, true]
      deleting: [false, true]
      publish_not_ready: [false, true]
    gates: {gate_terminating_condition: EndpointSliceTerminatingCondition}
    setup: |
      pod, service := &v1.Pod{}, &v1.Service{}
      pod.Status.Phase, pod.Status.PodIPs = "Running", []v1.PodIP{{IP: "10.0.0.1"}}
      pod.Status.Conditions = []v1.PodCondition{{Type: "Ready", Status: "False"}}
      if pod_ready { pod.Status.Conditions[0].Status = "True" }
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
      service.Spec.PublishNotReadyAddresses = publish_not_ready
    call: conditions := podToEndpoint(pod, nil, service, "IPv4").Conditions
    expect: |
      got.ready, got.serving = conditions.Ready, conditions.Serving
      got.terminating = conditions.Terminating
      want.ready = publish_not_ready || pod_ready && !deleting
      want.serving, want.terminating = nil, nil
      if gate_terminating_condition { want.serving, want.terminating = pod_ready, deleting }
    bindings:
      - path: pkg/controller/endpointslice/utils.go
        function: podToEndpoint
        signature: (*v1.Pod, *v1.Node, *v1.Service) Endpoint
        until: v1.20.0
        call: conditions := podToEndpoint(pod, nil, service).Conditions
      - path: pkg/controller/endpointslice/utils.go
        function: podToEndpoint
        signature: (*v1.Pod, *v1.Node, *v1.Service, AddressType) Endpoint
      - path: staging/src/k8s.io/endpointslice/utils.go
        function: podToEndpoint
        signature: (*v1.Pod, *v1.Node, *v1.Service, AddressType) Endpoint
        since: v1.28.0

live:
  - name: conditions
    checks: ready, serving and terminating follow from the pod and the Service
    since: v1.22.0  # when the gate was turned on
    inputs:
      pod_ready: [false, true]
      deleting: [false, true]
      publish_not_ready: [false, true]
    steps:
      - pod: {name: web, labels: {app: web}, ready: $pod_ready, deleting: $deleting}
      - create:
          kind: Service
          metadata: {name: web}
          spec: {clusterIP: None, selector: {app: web}, publishNotReadyAddresses: $publish_not_ready}
      - pod: {name: sentinel, ready: true, labels: {app: web}}
      - read: {slices: EndpointSlice}
        until: slices[].endpoints[] | [?targetRef.name == 'sentinel']
        results:
          ready: slices[].endpoints[] | [?targetRef.name == 'web'] | [0].conditions.ready
          serving: slices[].endpoints[] | [?targetRef.name == 'web'] | [0].conditions.serving
          terminating: slices[].endpoints[] | [?targetRef.name == 'web'] | [0].conditions.terminating
    expect:
      - then: {serving: $pod_ready, terminating: $deleting}
      - when: publish_not_ready || pod_ready && !deleting
        then: {ready: true}
      - then: {ready: false}

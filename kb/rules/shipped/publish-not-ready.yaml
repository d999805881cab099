format: 1
name: publish-not-ready
statement: publishNotReadyAddresses admits a running pod that is not ready, and never a completed one.
announced_by: [110255, 110258, 110259, 110260]
since: v1.8.0
topics:
  - [publishNotReadyAddresses]
  - [tolerate-unready-endpoints]
  - [publish not ready addresses]
  - [unready address]
stated_as:
  - - terminal pod|completed pod|finished pod
    - publishnotready|tolerateunready|tolerate unready|service tolerates
    - not published|publish their|includ|list|appear
imports:
  v1: k8s.io/api/core/v1
  metav1: k8s.io/apimachinery/pkg/apis/meta/v1
  fmt: fmt
tests:
  - {path: pkg/controller/endpoint/endpoints_controller_test.go, function: TestSyncServiceAddresses}
parts:
  - name: endpoints
    checks: the Endpoints controller lists an unready pod as ready on request, and no terminal pod
    fails: The Endpoints controller lists a terminal pod, or lists a running one wrongly
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      restart_policy: [Always, OnFailure, Never]
      has_ip: [false, true]
      deleting: [false, true]
      pod_ready: [false, true]
      publish_not_ready: [false, true]
      tolerate_unready_annotation: [unset, true, false]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase, pod.Spec.RestartPolicy = phase, restart_policy
      if has_ip {
        pod.Status.PodIP, pod.Status.PodIPs = "10.0.0.1", []v1.PodIP{{IP: "10.0.0.1"}}
      }
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
      if pod_ready { pod.Status.Conditions = []v1.PodCondition{{Type: "Ready", Status: "True"}} }
      service := &v1.Service{}
      service.Spec.ClusterIP, service.Spec.Selector = "None", map[string]string{"app": "web"}
      service.Spec.IPFamilies = []v1.IPFamily{"IPv4"}
      service.Spec.PublishNotReadyAddresses = publish_not_ready
      if annotation := fmt.Sprint(tolerate_unready_annotation); annotation != "unset" {
        service.Annotations = map[string]string{
          "service.alpha.kubernetes.io/tolerate-unready-endpoints": annotation,
        }
      }
      got.placement = "absent"
    stand_ins:
      SplitMetaNamespaceKey: return "default", "web", nil
      Services.Get: return service, nil
      Pods.List: return []*v1.Pod{pod}, nil
      ComputeEndpointLastChangeTriggerTime:
      RepackSubsets: |
        for _, subset := range args[0] {
          if len(subset.Addresses) > 0 { got.placement = "ready" }
          if len(subset.NotReadyAddresses) > 0 { got.placement = "not_ready" }
        }
        stop()
    call: receiver.syncService("default/web")
    expect: |
      switch {
      case phase == "Failed" || phase == "Succeeded":
        want.placement = "absent"
      case phase != "Running" || !has_ip || tolerate_unready_annotation != "unset":
      case publish_not_ready:
        want.placement = "ready"
      case !pod_ready && !deleting:
        want.placement = "not_ready"
      }
    bindings:
      - path: pkg/controller/endpoint/endpoints_controller.go
        function: EndpointController.syncService
        signature: (string) error
        since: v1.8.0
      - path: pkg/controller/endpoint/endpoints_controller.go
        function: Controller.syncService
        signature: [(string) error, "(context.Context, string) error"]
        since: v1.20.0

  - name: slices
    checks: the EndpointSlice controller lists an unready pod as ready on request, and no terminal pod
    fails: The EndpointSlice controller lists a terminal pod, or lists a running one wrongly
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      restart_policy: [Always, OnFailure, Never]
      has_ip: [false, true]
      deleting: [false, true]
      pod_ready: [false, true]
      publish_not_ready: [false, true]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase, pod.Spec.RestartPolicy = phase, restart_policy
      if has_ip {
        pod.Status.PodIP, pod.Status.PodIPs = "10.0.0.1", []v1.PodIP{{IP: "10.0.0.1"}}
      }
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
      if pod_ready { pod.Status.Conditions = []v1.PodCondition{{Type: "Ready", Status: "True"}} }
      service := &v1.Service{}
      service.Spec.ClusterIP, service.Spec.Selector = "None", map[string]string{"app": "web"}
      service.Spec.PublishNotReadyAddresses = publish_not_ready
      got.included, got.ready, got.serving, got.terminating = false, nil, nil, nil
    gates: {gate_terminating_condition: EndpointSliceTerminatingCondition}
    stand_ins:
      NewPortMapKey: return "ports"
      nodeLister.Get: return nil, nil
      Insert: |
        conditions := args[0].Conditions
        got.included, got.ready = true, conditions.Ready
        got.serving, got.terminating = conditions.Serving, conditions.Terminating
      NewServicePortCache: stop()
    call: receiver.reconcileByAddressType(service, []*v1.Pod{pod}, nil, unknown, "IPv4")
    expect: |
      switch {
      case phase == "Failed" || phase == "Succeeded":
        want.included = false
      case phase != "Running" || !has_ip:
      case publish_not_ready:
        want.included, want.ready = true, true
      case !pod_ready && !deleting:
        want.included, want.ready = true, false
      }
    bindings:
      - path: pkg/controller/endpointslice/reconciler.go
        function: reconciler.reconcileByAddressType
        signature: (*v1.Service, []*v1.Pod, []*EndpointSlice, time.Time, AddressType) error
        since: v1.20.0
      - path: pkg/controller/endpointslice/reconciler.go
        function: reconciler.reconcile
        signature: (*v1.Service, []*v1.Pod, []*EndpointSlice, time.Time) error
        since: v1.16.0
        until: v1.20.0
        call: receiver.reconcile(service, []*v1.Pod{pod}, nil, unknown)
      - path: staging/src/k8s.io/endpointslice/reconciler.go
        function: Reconciler.reconcileByAddressType
        signature:
          - (*v1.Service, []*v1.Pod, []*EndpointSlice, time.Time, AddressType) error
          - (klog.Logger, *v1.Service, []*v1.Pod, []*EndpointSlice, time.Time, AddressType) error
        since: v1.28.0

  - name: filter
    checks: the shared filter, asked to publish everything, still drops terminal pods
    fails: Asked to publish everything, the shared filter keeps a terminal pod, or drops another
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      restart_policy: [Always, OnFailure, Never]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase, pod.Spec.RestartPolicy = phase, restart_policy
      pod.Status.PodIP, pod.Status.PodIPs = "10.0.0.1", []v1.PodIP{{IP: "10.0.0.1"}}
    call: got.included = ShouldPodBeInEndpoints(pod, true)
    expect: want.included = phase != "Failed" && phase != "Succeeded"
    bindings:
      - path: pkg/controller/util/endpoint/controller_utils.go
        function: ShouldPodBeInEndpoints
        signature: (*v1.Pod, bool) bool
        since: v1.19.0
      - path: staging/src/k8s.io/endpointslice/util/controller_utils.go
        function: ShouldPodBeInEndpoints
        signature: (*v1.Pod, bool) bool
        since: v1.28.0

live:
  - name: published
    checks: an unready pod is published as ready on request, and a terminal pod never
    inputs:
      phase: [Running, Succeeded, Failed]
      restart_policy: [Always, Never]
      publish_not_ready: [true, false]
    steps:
      - pod: {name: web, labels: {app: web}, phase: $phase, spec: {restartPolicy: $restart_policy}}
      - create:
          kind: Service
          metadata: {name: web}
          spec: {clusterIP: None, selector: {app: web}, publishNotReadyAddresses: $publish_not_ready}
      - pod: {name: sentinel, ready: true, labels: {app: web}}
      - read: {endpoints: Endpoints/web}
        until: endpoints.subsets[].addresses[] | [?targetRef.name == 'sentinel']
        results:
          ready_in_endpoints: contains(endpoints.subsets[].addresses[].targetRef.name, 'web')
      - read: {slices: EndpointSlice}
        until: slices[].endpoints[] | [?targetRef.name == 'sentinel']
        results:
          ready_in_slices: contains(slices[].endpoints[] | [?conditions.ready].targetRef.name, 'web')
    expect:
      - when: phase == 'Running'
        then: {ready_in_endpoints: $publish_not_ready, ready_in_slices: $publish_not_ready}
      - then: {ready_in_endpoints: false, ready_in_slices: false}

format: 1
name: endpoint-filter
statement: >
  Terminal pods and pods without an IP are never endpoints, and terminating pods only on request.
  The Endpoints and EndpointSlice controllers apply the same filter.
announced_by: [110255, 110258, 110259, 110260]
topics:
  - [terminal pod, endpoint]
  - [completed pod, endpoint]
  - [evicted pod, endpoint]
  - [ShouldPodBeInEndpoints]
  - [filtering, terminal phase]
  - [filter, pod, endpoint]
stated_as:
  - [terminal pod|completed pod|finished pod, endpoint, not publish|includ|list|appear|added]
  - [terminal pod|completed pod|finished pod, endpoint, exclud|left out|removed from]
imports:
  v1: k8s.io/api/core/v1
  metav1: k8s.io/apimachinery/pkg/apis/meta/v1
tests:
  - {path: pkg/controller/util/endpoint/controller_utils_test.go, function: TestShouldPodBeInEndpoints}
  - path: staging/src/k8s.io/endpointslice/util/controller_utils_test.go
    function: TestShouldPodBeInEndpoints
parts:
  - name: filter
    checks: the filter drops terminal pods, pods without an IP and, unless asked, terminating pods
    fails: The filter keeps a pod that it should drop, or drops one that it should keep
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      restart_policy: [Always, OnFailure, Never]
      has_ip: [false, true]
      deleting: [false, true]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase, pod.Spec.RestartPolicy = phase, restart_policy
      if has_ip {
        pod.Status.PodIP, pod.Status.PodIPs = "10.0.0.1", []v1.PodIP{{IP: "10.0.0.1"}}
      }
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
    call: |
      on_request := include_terminating
      got.included = ShouldPodBeInEndpoints(pod, on_request)
    expect: |
      terminal := phase == "Failed" || phase == "Succeeded"
      want.included = !terminal && has_ip && (!deleting || on_request)
    bindings:
      - path: pkg/controller/util/endpoint/controller_utils.go
        function: ShouldPodBeInEndpoints
        signature: (*v1.Pod, bool) bool
        since: v1.19.0
        until: v1.20.0
        inputs: {publish_not_ready: [false, true]}
        call: |
          on_request := publish_not_ready
          got.included = ShouldPodBeInEndpoints(pod, on_request)
      - path: pkg/controller/util/endpoint/controller_utils.go
        function: ShouldPodBeInEndpoints
        signature: (*v1.Pod, bool) bool
        since: v1.20.0
        inputs: {include_terminating: [false, true]}
      - path: staging/src/k8s.io/endpointslice/util/controller_utils.go
        function: ShouldPodBeInEndpoints
        signature: (*v1.Pod, bool) bool
        since: v1.28.0
        inputs: {include_terminating: [false, true]}

  - name: ip-fields
    checks: either of the two IP fields counts as an IP
    fails: The filter misjudges whether a pod has an IP
    inputs:
      has_pod_ip: [false, true]
      has_pod_ips: [false, true]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase = "Running"
      if has_pod_ip { pod.Status.PodIP = "10.0.0.1" }
      if has_pod_ips { pod.Status.PodIPs = []v1.PodIP{{IP: "10.0.0.1"}} }
    call: got.included = ShouldPodBeInEndpoints(pod, false)
    expect: want.included = has_pod_ip || has_pod_ips
    bindings:
      - path: pkg/controller/util/endpoint/controller_utils.go
        function: ShouldPodBeInEndpoints
        signature: (*v1.Pod, bool) bool
        since: v1.19.0
      - path: staging/src/k8s.io/endpointslice/util/controller_utils.go
        function: ShouldPodBeInEndpoints
        signature: (*v1.Pod, bool) bool
        since: v1.28.0

  - name: legacy
    checks: the Endpoints controller's own filter for unready pods drops terminal ones
    fails: The Endpoints controller's filter for unready pods keeps a terminal pod, or drops another
    optional: true
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      restart_policy: [Always, OnFailure, Never]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase, pod.Spec.RestartPolicy = phase, restart_policy
    call: got.included = shouldPodBeInEndpoints(pod)
    expect: want.included = phase != "Failed" && phase != "Succeeded"
    bindings:
      - path: pkg/controller/endpoint/endpoints_controller.go
        function: shouldPodBeInEndpoints
        signature: (*v1.Pod) bool

  - name: endpoints
    checks: the Endpoints controller publishes just the pods that pass the filter
    fails: The Endpoints controller publishes the wrong pods
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      has_ip: [false, true]
      deleting: [false, true]
      publish_not_ready: [false, true]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase, pod.Spec.RestartPolicy = phase, "Always"
      if has_ip {
        pod.Status.PodIP, pod.Status.PodIPs = "10.0.0.1", []v1.PodIP{{IP: "10.0.0.1"}}
      }
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
      service := &v1.Service{}
      service.Spec.ClusterIP, service.Spec.Selector = "None", map[string]string{"app": "web"}
      service.Spec.IPFamilies = []v1.IPFamily{"IPv4"}
      service.Spec.PublishNotReadyAddresses = publish_not_ready
      got.published = false
    stand_ins:
      SplitMetaNamespaceKey: return "default", "web", nil
      Services.Get: return service, nil
      Pods.List: return []*v1.Pod{pod}, nil
      ComputeEndpointLastChangeTriggerTime:
      RepackSubsets: |
        for _, subset := range args[0] {
          if len(subset.Addresses)+len(subset.NotReadyAddresses) > 0 { got.published = true }
        }
        stop()
    call: receiver.syncService("default/web")
    expect: |
      terminal := phase == "Failed" || phase == "Succeeded"
      want.published = !terminal && has_ip && (!deleting || publish_not_ready)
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
    checks: the EndpointSlice controller publishes just the pods that pass the filter
    fails: The EndpointSlice controller publishes the wrong pods
    inputs:
      phase: [Pending, Running, Succeeded, Failed, Unknown]
      has_ip: [false, true]
      deleting: [false, true]
      publish_not_ready: [false, true]
    setup: |
      pod := &v1.Pod{}
      pod.Status.Phase, pod.Spec.RestartPolicy = phase, "Always"
      if has_ip {
        pod.Status.PodIP, pod.Status.PodIPs = "10.0.0.1", []v1.PodIP{{IP: "10.0.0.1"}}
      }
      if deleting { now := metav1.Now(); pod.DeletionTimestamp = &now }
      service := &v1.Service{}
      service.Spec.ClusterIP, service.Spec.Selector = "None", map[string]string{"app": "web"}
      service.Spec.PublishNotReadyAddresses = publish_not_ready
      got.published = false
    gates: {gate_terminating_condition: EndpointSliceTerminatingCondition}
    stand_ins:
      NewPortMapKey: return "ports"
      nodeLister.Get: return nil, nil
      Insert: got.published = true
      NewServicePortCache: stop()
    call: receiver.reconcileByAddressType(service, []*v1.Pod{pod}, nil, unknown, "IPv4")
    expect: |
      terminal := phase == "Failed" || phase == "Succeeded"
      if terminal || !has_ip {
        want.published = false
      } else if !deleting || publish_not_ready {
        want.published = true
      } else if !gate_terminating_condition {
        want.published = false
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

live:
  - name: published
    checks: both controllers leave out terminal pods, pods without an IP and, unless asked, terminating pods
    inputs:
      phase: [Running, Succeeded, Failed]
      restart_policy: [Always, Never]
      has_ip: [true, false]
      deleting: [false, true]
      publish_not_ready: [false, true]
    steps:
      - pod:
          name: web
          labels: {app: web}
          phase: $phase
          has_ip: $has_ip
          deleting: $deleting
          spec: {restartPolicy: $restart_policy}
      - create:
          kind: Service
          metadata: {name: web}
          spec: {clusterIP: None, selector: {app: web}, publishNotReadyAddresses: $publish_not_ready}
      - pod: {name: sentinel, ready: true, labels: {app: web}}
      - read: {endpoints: Endpoints/web}
        until: endpoints.subsets[].addresses[] | [?targetRef.name == 'sentinel']
        results:
          in_endpoints: contains(endpoints.subsets[].[addresses, notReadyAddresses][][].targetRef.name, 'web')
      - read: {slices: EndpointSlice}
        until: slices[].endpoints[] | [?targetRef.name == 'sentinel']
        results:
          in_slices: contains(slices[].endpoints[].targetRef.name, 'web')
    expect:
      - when: phase != 'Running' || !has_ip
        then: {in_endpoints: false, in_slices: false}
      - when: "!deleting || publish_not_ready"
        then: {in_endpoints: true, in_slices: true}
      # Whether slices list a terminating pod is a matter for endpoint-conditions.
      - then: {in_endpoints: false}

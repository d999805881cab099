format: 1
name: deleting-slices
statement: EndpointSlices that are being deleted are left out of reconciliation.
announced_by: [109624, 110482, 110483, 110484]
topics:
  - [EndpointSlice, marked for deletion]
  - [EndpointSlice, pending deletion]
  - [EndpointSlice, being deleted]
stated_as:
  - [endpointslice|endpoint slice, for deletion|pending deletion|being deleted, ignor|skip|left out]
imports:
  v1: k8s.io/api/core/v1
  metav1: k8s.io/apimachinery/pkg/apis/meta/v1
  strings: strings
tests:
  - path: pkg/controller/endpointslice/endpointslice_controller_test.go
    function: Test_dropEndpointSlicesPendingDeletion
  - path: pkg/controller/endpointslice/endpointslice_controller_test.go
    function: TestSyncServiceEndpointSlicePendingDeletion
parts:
  - name: filter
    checks: the filter drops the slices that are being deleted, and keeps the rest
    fails: The filter keeps a slice that is being deleted, or drops another
    inputs:
      a_deleting: [false, true]
      b_deleting: [false, true]
      c_deleting: [false, true]
    setup: |
      var all []*discovery.EndpointSlice
      for i, deleting := range []bool{a_deleting, b_deleting, c_deleting} {
        slice := &discovery.EndpointSlice{}
        slice.Name = "abc"[i : i+1]
        if deleting { now := metav1.Now(); slice.DeletionTimestamp = &now }
        all = append(all, slice)
      }
    call: |
      kept := ""
      for _, slice := range dropEndpointSlicesPendingDeletion(all) { kept += slice.Name }
      got.a_kept = strings.Contains(kept, "a")
      got.b_kept = strings.Contains(kept, "b")
      got.c_kept = strings.Contains(kept, "c")
      got.kept_order = kept
      if kept == "" { got.kept_order = "none" }
    expect: want.a_kept, want.b_kept, want.c_kept = !a_deleting, !b_deleting, !c_deleting
    bindings:
      - path: pkg/controller/endpointslice/endpointslice_controller.go
        function: dropEndpointSlicesPendingDeletion
        signature: ([]*EndpointSlice) []*EndpointSlice
        since: [v1.22.11, v1.23.8, v1.24.2, v1.25.0-alpha.1]

  - name: caller
    checks: the controller hands its reconciler no slice that is being deleted
    fails: The controller hands its reconciler a slice that is being deleted, or holds another back
    inputs:
      slice_deleting: [false, true]
    stand_ins:
      SplitMetaNamespaceKey: return "default", "web", nil
      AsSelectorPreValidated:
      Services.Get: return service, nil
      Pods.List: return nil, nil
      EndpointSlices.List: return []*discovery.EndpointSlice{slice}, nil
      StaleSlices: return false
      ComputeEndpointLastChangeTriggerTime:
      reconciler.reconcile: got.slice_reconciled = len(args[2]) > 0; return nil
      reconciler.Reconcile: got.slice_reconciled = len(args[2]) > 0; return nil
    setup: |
      service, slice := &v1.Service{}, &discovery.EndpointSlice{}
      service.Spec.Selector = map[string]string{"app": "web"}
      if slice_deleting { now := metav1.Now(); slice.DeletionTimestamp = &now }
      got.slice_reconciled = false
    call: receiver.syncService("default/web")
    expect: want.slice_reconciled = !slice_deleting
    bindings:
      - path: pkg/controller/endpointslice/endpointslice_controller.go
        function: Controller.syncService
        signature: [(string) error, "(klog.Logger, string) error", "(context.Context, string) error"]
        since: v1.16.0

live:
  - name: new-endpoint
    checks: a new endpoint goes into an existing slice only if that is not being deleted
    inputs:
      slice_deleting: [false, true]
    # The slice is there before the controller starts. One that the controller wrote itself makes
    # it wait, while a finalizer holds that slice, and so nothing would show.
    steps:
      - create: {kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
      - pod: {name: web, ready: true, labels: {app: web}}
      - read: {service: Service/web}
        variables: {owner: service.metadata.uid}
      - create:
          kind: EndpointSlice
          metadata:
            name: first
            finalizers: [example.com/keep]
            ownerReferences: [{apiVersion: v1, kind: Service, name: web, uid: $owner, controller: true}]
            labels:
              kubernetes.io/service-name: web
              endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
          addressType: IPv4
          ports: [{port: 80}]
          endpoints: [{addresses: [10.0.0.1], targetRef: {kind: Pod, namespace: $case, name: web}}]
      - {delete: EndpointSlice/first, when: slice_deleting}
      - pod: {name: sentinel, ready: true, labels: {app: web}}
      - read: {slices: EndpointSlice}
        until: slices[].endpoints[] | [?targetRef.name == 'sentinel']
        results:
          slice_reconciled: contains(slices[?metadata.name == 'first'].endpoints[].targetRef.name, 'sentinel')
    expect:
      - when: slice_deleting
        then: {slice_reconciled: false}
      - then: {slice_reconciled: true}

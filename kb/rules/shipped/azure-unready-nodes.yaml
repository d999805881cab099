format: 1
name: azure-unready-nodes
statement: Unready nodes without the uninitialized taint leave Azure load balancers.
announced_by: [108284, 109931, 109932, 109933]
retired_by: [119128, 119931, 119932]
since: [v1.20.15, v1.21.9, v1.22.6, v1.23.0-alpha.4]
until: [v1.26.9, v1.27.6, v1.28.0-rc.1]
topics:
  - [azure, non-ready node]
  - [azure, unready node]
  - [azure, not ready, load balancer]
  - [azure, node readiness]
  - [Azure, load balancer, ready state]
stated_as:
  - [azure, load balancer, node, unready|not ready|non ready|not in the ready, remov|exclud|leav]
imports:
  v1: k8s.io/api/core/v1
  sets: k8s.io/apimachinery/pkg/util/sets
tests:
  - path: staging/src/k8s.io/legacy-cloud-providers/azure/azure_test.go
    function: TestUpdateNodeCacheExcludeLoadBalancer
parts:
  - name: caches
    checks: a node is excluded when it is unready and initialized, labelled, unmanaged or deleted
    fails: The wrong nodes are left out of Azure load balancers
    inputs:
      node_condition: [ready, not_ready, unknown, absent]
      uninitialized_taint: [false, true]
      exclude_label: [false, true]
      unmanaged: [false, true]
      node_deleted: [false, true]
    setup: |
      node := &v1.Node{}
      node.Name, node.Labels = "node", map[string]string{}
      statuses := map[string]string{"ready": "True", "not_ready": "False", "unknown": "Unknown"}
      if status, ok := statuses[node_condition]; ok {
        node.Status.Conditions = []v1.NodeCondition{{Type: "Ready", Status: status}}
      }
      if uninitialized_taint {
        node.Spec.Taints = []v1.Taint{{Key: "node.cloudprovider.kubernetes.io/uninitialized"}}
      }
      if exclude_label { node.Labels["node.kubernetes.io/exclude-from-external-load-balancers"] = "" }
      if unmanaged { node.Labels["kubernetes.azure.com/managed"] = "false" }
      receiver.excludeLoadBalancerNodes, receiver.unmanagedNodes = sets.NewString(), sets.NewString()
      receiver.nodeResourceGroups = map[string]string{}
      receiver.nodeInformerSynced = func() bool { return true }
    call: |
      receiver.updateNodeCaches(nil, node)
      if node_deleted { receiver.updateNodeCaches(node, nil) }
      got.excluded, _ = receiver.ShouldNodeExcludedFromLoadBalancer("node")
    expect: |
      unready := node_condition != "ready" && !uninitialized_taint
      want.excluded = unready || exclude_label || unmanaged || node_deleted
    bindings:
      - path: staging/src/k8s.io/legacy-cloud-providers/azure/azure.go
        function: Cloud.updateNodeCaches
        signature: (*v1.Node, *v1.Node)

// pkg/kubelet, with its own tests
package kubelet

import (
	"slices"
	"testing"

	v1 "k8s.io/api/core/v1"
	kubecontainer "k8s.io/kubernetes/pkg/kubelet/container"
	probetest "k8s.io/kubernetes/pkg/kubelet/prober/testing"
)

type kbProbes struct {
	probetest.FakeManager
	onRemoval func()
}

func (p kbProbes) RemovePod(*v1.Pod) { p.onRemoval() }

func TestKb(t *testing.T) {
	kbPlay(t, map[string]func(kbCase) kbCase{
		"readiness-while-terminating.order": func(c kbCase) kbCase {
			test := newTestKubelet(t, false)
			defer test.Cleanup()
			killed := func() bool { return slices.Contains(test.fakeRuntime.CalledFunctions, "KillPod") }
			pod, probedUntilKilled := c.pod(), true
			pod.UID = "web"
			test.kubelet.probeManager = kbProbes{onRemoval: func() { probedUntilKilled = probedUntilKilled && killed() }}
			test.kubelet.podManager.SetPods([]*v1.Pod{pod})
			kbMust(test.kubelet.SyncTerminatingPod(t.Context(), pod, &kubecontainer.PodStatus{ID: pod.UID}, nil, nil))
			return kbCase{"killed": killed(), "probed_until_killed": probedUntilKilled}
		},
	})
}

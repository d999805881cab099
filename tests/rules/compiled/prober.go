// pkg/kubelet/prober, with its own tests
package prober

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/probe"
	"k8s.io/utils/exec"
)

type kbProber struct{ ran *bool }

func (p kbProber) Probe(exec.Cmd) (probe.Result, string, error) {
	*p.ran = true
	return probe.Success, "", nil
}

func TestKb(t *testing.T) {
	workerOf := func(c kbCase) (*manager, *worker) {
		m := newTestManager()
		kind := map[any]probeType{"liveness": liveness, "readiness": readiness, "startup": startup}[c["probe_type"]]
		w := newTestWorker(m, kind, v1.Probe{})
		m.workers[probeKey{testPodUID, testContainerName, kind}] = w
		return m, w
	}
	kbPlay(t, map[string]func(kbCase) kbCase{
		"readiness-while-terminating.stop": func(c kbCase) kbCase {
			m, w := workerOf(c)
			m.StopLivenessAndStartup(w.pod)
			return kbCase{"stopped": len(w.stopCh) > 0}
		},
		"readiness-while-terminating.doprobe": func(c kbCase) kbCase {
			m, w := workerOf(c)
			ran, status := false, getTestRunningStatusWithStarted(c.is("started"))
			m.prober.exec, status.Phase = kbProber{&ran}, c.pod().Status.Phase
			kbCall(m.statusManager.SetPodStatus, w.pod, status)
			w.pod.DeletionTimestamp = c.deletion()
			keepGoing := w.doProbe(t.Context())
			return kbCase{"keep_going": keepGoing, "probe_ran": ran}
		},
	})
}

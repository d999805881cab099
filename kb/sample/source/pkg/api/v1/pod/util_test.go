package pod

import (
	"testing"

	v1 "k8s.io/api/core/v1"
)

func TestIsPodTerminal(t *testing.T) {
	for phase, want := range map[v1.PodPhase]bool{v1.PodRunning: false, v1.PodFailed: true} {
		if got := IsPodTerminal(&v1.Pod{Status: v1.PodStatus{Phase: phase}}); got != want {
			t.Errorf("a %s pod: terminal is %v", phase, got)
		}
	}
}

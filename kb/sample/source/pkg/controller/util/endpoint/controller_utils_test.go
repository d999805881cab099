package endpoint

import (
	"testing"

	v1 "k8s.io/api/core/v1"
)

func TestShouldPodBeInEndpoints(t *testing.T) {
	for phase, want := range map[v1.PodPhase]bool{v1.PodRunning: true, v1.PodFailed: false} {
		pod := &v1.Pod{Status: v1.PodStatus{Phase: phase, PodIP: "10.0.0.7"}}
		if got := ShouldPodBeInEndpoints(pod, true); got != want {
			t.Errorf("a %s pod: included is %v", phase, got)
		}
	}
}

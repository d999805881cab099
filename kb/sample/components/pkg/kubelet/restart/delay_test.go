package restart

import (
	"testing"
	"time"
)

func TestDelayDoubles(t *testing.T) {
	for crashes, seconds := range []time.Duration{10, 20, 40, 60} {
		if got := Delay(crashes, time.Minute); got != seconds*time.Second {
			t.Errorf("after %d crashes: waited %v", crashes, got)
		}
	}
}

func TestDelayAfterManyCrashes(t *testing.T) {
	if got := Delay(100, time.Minute); got != time.Minute {
		t.Errorf("waited %v, want the limit", got)
	}
}

// Package restart decides how long a crashed container waits. It imports only the standard
// library, so `kb replay` can run its tests offline.
package restart

import "time"

const firstDelay = 10 * time.Second

// Delay doubles with each crash, up to limit.
func Delay(crashes int, limit time.Duration) time.Duration {
	delay := firstDelay
	for i := 0; i < crashes && delay < limit; i++ {
		delay *= 2
	}
	if delay > limit {
		return limit
	}
	return delay
}

// Package faketime runs tests on a clock that moves only when every goroutine waits.
package faketime

import (
	"runtime"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/race"
)

// Test is [synctest.Test], made safe for the race detector. Go 1.26 gives all of
// a bubble's timers one race context, and crashes if two threads fire them at
// once (https://go.dev/issue/78156). So under the detector, the process runs one
// goroutine at a time while any bubble lasts.
func Test(t *testing.T, test func(*testing.T)) {
	t.Helper()
	if race.Enabled {
		defer useOneThread()()
	}
	synctest.Test(t, test) //nolint:forbidigo // This is its one caller.
}

var bubbles struct {
	sync.Mutex
	running       int
	threadsBefore int
}

func useOneThread() (restore func()) {
	bubbles.Lock()
	defer bubbles.Unlock()
	if bubbles.running++; bubbles.running == 1 {
		bubbles.threadsBefore = runtime.GOMAXPROCS(1)
	}
	return func() {
		bubbles.Lock()
		defer bubbles.Unlock()
		if bubbles.running--; bubbles.running == 0 {
			runtime.GOMAXPROCS(bubbles.threadsBefore)
		}
	}
}

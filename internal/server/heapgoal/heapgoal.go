// Package heapgoal sets how much garbage a server lets gather between collections.
//
// Go's default is as much again as the live heap, which a server with thousands of
// quiet connections would hold for nothing.
package heapgoal

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	// A heap may always gather leastPercent of its size, or leastBytes if that is more.
	leastPercent = 15
	leastBytes   = 6 << 20

	// It may gather at most defaultPercent, which is Go's own, or mostBytes if that is more.
	defaultPercent = 100
	mostBytes      = 64 << 20

	// ratePerPercent is the bytes allocated a second that earn one percent. Collection then
	// takes about 3% of a core on any heap, since a larger one is collected less often.
	ratePerPercent = 100 << 10

	// window is the seconds over which the server is judged.
	window = 3
)

// Run adjusts GOGC each second until ctx ends. It returns at once if
// the operator has set GOGC or GOMEMLIMIT.
func Run(ctx context.Context) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetGCPercent(defaultPercent)
	var recent [window + 1]heap // the oldest first
	for wait.Sleep(ctx, time.Second) {
		copy(recent[:], recent[1:])
		recent[window] = heap{
			live:      read("/gc/heap/live:bytes") + read("/gc/scan/stack:bytes") + read("/gc/scan/globals:bytes"),
			allocated: read("/gc/heap/allocs:bytes"),
		}
		if wanted := percent(recent[0], recent[window]); differ(wanted, int(read("/gc/gogc:percent"))) {
			debug.SetGCPercent(wanted) // it stops the world, so not for every small change
		}
	}
}

// differ reports whether one number is more than a tenth above the other.
func differ(a, b int) bool {
	return 10*max(a, b) > 11*min(a, b)
}

// heap is sizes in bytes, at one moment.
type heap struct {
	live      uint64 // with all else that GOGC is a percentage of
	allocated uint64 // since the start
}

func read(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// percent returns the GOGC for a server whose heap has changed so in the window. It is the least
// while the heap grows, since garbage would spread the lasting objects over pages that then stay.
func percent(before, now heap) int {
	live := max(now.live, 1)
	wanted := max(leastPercent, min(100*leastBytes/live, defaultPercent))
	if growing := now.live > before.live+before.live/10; !growing {
		wanted = max(wanted, (now.allocated-before.allocated)/window/ratePerPercent)
	}
	return int(min(wanted, max(defaultPercent, 100*mostBytes/live)))
}

package heapgoal

import (
	"context"
	"runtime/debug"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

func TestThePercentRisesWithTheRateOfAllocation(t *testing.T) {
	const mib = 1 << 20
	for name, c := range map[string]struct {
		liveBefore, live, perSecond uint64
		want                        int
	}{
		"small and quiet":     {4, 4, 0, 100},
		"middling and quiet":  {12, 12, 1, 50},
		"large and quiet":     {100, 100, 1, 15},
		"large and busy":      {100, 105, 4, 40},
		"very busy":           {100, 100, 300, 100},
		"small and very busy": {16, 16, 300, 400},
		"busy and growing":    {80, 100, 300, 15},
		"not yet collected":   {0, 0, 0, 100},
	} {
		if got := percent(heap{c.liveBefore * mib, 7}, heap{c.live * mib, 7 + c.perSecond*window*mib}); got != c.want {
			t.Errorf("%s: %d%%, want %d%%", name, got, c.want)
		}
	}
}

func TestTheOperatorsSettingWins(t *testing.T) {
	const operators = 321
	defer debug.SetGCPercent(debug.SetGCPercent(operators))
	for _, c := range []struct {
		gogc, limit string
		kept        bool
	}{{"321", "", true}, {"", "1GiB", true}, {"", "", false}} {
		t.Setenv("GOGC", c.gogc)
		t.Setenv("GOMEMLIMIT", c.limit)
		faketime.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go Run(ctx)
			time.Sleep(1500 * time.Millisecond)
			if got := read("/gc/gogc:percent"); (got == operators) != c.kept {
				t.Errorf("%+v: GOGC is %d", c, got)
			}
		})
	}
}

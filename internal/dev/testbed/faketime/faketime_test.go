package faketime_test

import (
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

// With synctest.Test in its place, this crashes the race detector.
func TestManyGoroutinesFireTimersAtOnce(t *testing.T) {
	threads := runtime.GOMAXPROCS(0)
	faketime.Test(t, func(t *testing.T) {
		start := time.Now()
		var firing sync.WaitGroup
		for range 4 {
			firing.Go(func() {
				for range 20_000 {
					<-time.After(0)
				}
				time.Sleep(time.Hour)
			})
		}
		firing.Wait()
		if passed := time.Since(start); passed != time.Hour {
			t.Errorf("%v passed, want an hour", passed)
		}
	})
	if left := runtime.GOMAXPROCS(0); left != threads {
		t.Errorf("GOMAXPROCS is left at %d, want %d", left, threads)
	}
}

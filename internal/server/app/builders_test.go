package app

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

func TestBuildersLeaveACoreAndRefusePastTheirQueue(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		var b builders
		var building, refused atomic.Int64
		finish := make(chan struct{})
		defer close(finish)
		for range maxBuilds + 7 {
			go func() {
				_, err := withBuilder(t.Context(), &b, func() (struct{}, error) { building.Add(1); return <-finish, nil })
				if errors.Is(err, errBusy) {
					refused.Add(1)
				}
			}()
			synctest.Wait()
		}
		slots := int64(max(1, runtime.GOMAXPROCS(0)-1))
		if building.Load() != slots || refused.Load() != 7 {
			t.Errorf("%d build, and %d were refused", building.Load(), refused.Load())
		}
		time.Sleep(buildTimeout)
		synctest.Wait()
		if refused.Load() != maxBuilds+7-slots {
			t.Errorf("after the timeout, %d were refused", refused.Load())
		}
	})
}

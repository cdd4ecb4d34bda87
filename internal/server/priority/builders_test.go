package priority

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

func TestBuildersLeaveACoreAndRefusePastTheirQueue(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		b := NewBuilders(runtime.GOMAXPROCS(0))
		var building, refused atomic.Int64
		finish := make(chan struct{})
		defer close(finish)
		for range maxBuilds + 7 {
			go func() {
				_, err := Build(t.Context(), b, func() (struct{}, error) { building.Add(1); return <-finish, nil })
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

func TestAPlayerNeverWaitsForViewersAndViewersWaitForPlayers(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		b, began := NewBuilders(2), time.Now()
		viewer := ForViewer(httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)).Context()
		var builds sync.WaitGroup
		startsAfter := func(ctx context.Context, want time.Duration) {
			builds.Go(func() {
				got, err := Build(ctx, b, func() (time.Duration, error) {
					defer time.Sleep(time.Second)
					return time.Since(began), nil
				})
				if got != want || err != nil {
					t.Errorf("a build began after %v (error: %v), want %v", got, err, want)
				}
			})
			synctest.Wait()
		}
		startsAfter(viewer, 0)
		startsAfter(viewer, 3*time.Second)
		for i := range time.Duration(3) {
			startsAfter(t.Context(), i*time.Second)
		}
		builds.Wait()
	})
}

package pause

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

func TestOnlyAGapBetweenReadingsIsAPause(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		var d Detector
		resumed := make(chan struct{}, 10)
		go d.Run(t.Context(), func() { resumed <- struct{}{} })
		time.Sleep(time.Minute)
		synctest.Wait()
		if ended := d.LastEnded(time.Now().Add(shortest - time.Millisecond)); !ended.IsZero() {
			t.Errorf("a running process was paused until %v", ended)
		}

		woke := time.Now().Add(10 * time.Second)
		if ended := d.LastEnded(woke); ended != woke {
			t.Errorf("the pause ended at %v, want %v", ended, woke)
		}
		time.Sleep(time.Minute)
		if ended := d.LastEnded(time.Now()); ended != woke || len(resumed) != 1 {
			t.Errorf("later it ended at %v, and was reported %d times", ended, len(resumed))
		}
	})
}

func TestWithoutAPauseATimeoutIsOnTime(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		began := time.Now()
		ctx, cancel := WithTimeout(t.Context(), 2050*time.Millisecond)
		defer cancel()
		<-ctx.Done()
		if time.Since(began) != 2050*time.Millisecond || !errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
			t.Errorf("it ended after %v with %v", time.Since(began), context.Cause(ctx))
		}
	})
}

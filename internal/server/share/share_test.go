package share

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

type number int64

func (number) Size() int { return 1 << 20 }

// counter is a cache whose values are the count of its builds, which take 10 ms.
type counter struct {
	Cache[number]
	builds atomic.Int64
	err    error
}

func (c *counter) get(ctx context.Context, key Key) (number, error) {
	return c.Get(ctx, key, func() (number, error) {
		count := c.builds.Add(1)
		time.Sleep(10 * time.Millisecond)
		return number(count), errors.Join(c.err, ctx.Err())
	})
}

func TestACrowdSharesBuildsAndNobodyGetsAnOldOne(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		var c counter
		var crowd sync.WaitGroup
		for range 1000 {
			crowd.Go(func() {
				before := c.builds.Load()
				if got, err := c.get(t.Context(), Key{Name: "a"}); int64(got) <= before || err != nil {
					t.Errorf("after %d builds, a caller got %d, %v", before, got, err)
				}
			})
			time.Sleep(time.Millisecond)
			synctest.Wait()
		}
		crowd.Wait()
		if builds := c.builds.Load(); builds > 11 {
			t.Errorf("a second of calls took %d builds", builds)
		}
	})
}

func TestAValueServesUntilItsVersionOrItsTimeIsPast(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		var c counter
		for i, step := range []struct {
			wait          time.Duration
			name          string
			version, want int64
		}{{0, "a", 1, 1}, {0, "a", 1, 1}, {0, "b", 1, 2}, {0, "a", 2, 3}, {time.Second / 2, "a", 2, 3}, {time.Second / 2, "a", 2, 4}} {
			time.Sleep(step.wait)
			if got, _ := c.get(t.Context(), Key{step.name, step.version, time.Second}); int64(got) != step.want {
				t.Errorf("step %d got build %d, want %d", i, got, step.want)
			}
		}
	})
}

func TestAnErrorIsNotKeptAndALeavingCallerFailsNobody(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		c, key := counter{err: errors.New("down")}, Key{Name: "a", MaxAge: time.Hour}
		if _, err := c.get(t.Context(), key); err == nil {
			t.Error("the error was lost")
		}
		c.err = nil
		ctx, leave := context.WithCancel(t.Context())
		go func() { _, _ = c.get(ctx, key) }()
		synctest.Wait()
		leave()
		if got, err := c.get(t.Context(), key); got != 3 || err != nil {
			t.Errorf("got build %d, %v", got, err)
		}
	})
}

func TestMemoryIsBounded(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		var c counter
		for i := range 100 {
			_, _ = c.get(t.Context(), Key{Name: fmt.Sprint(i), MaxAge: time.Hour})
		}
		if len(c.entries) != maxBytes>>20-1 {
			t.Errorf("%d values of 1 MiB are kept", len(c.entries))
		}
		time.Sleep(time.Hour)
		_, _ = c.get(t.Context(), Key{})
		if len(c.entries) != 0 || c.bytes != 0 {
			t.Errorf("%d entries and %d bytes outlast their time", len(c.entries), c.bytes)
		}
	})
}

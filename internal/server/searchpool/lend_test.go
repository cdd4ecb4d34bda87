package searchpool

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

func TestOnlyIdleCoresAreLentAndNobodyWaitsForThem(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		pool, began := New(4), time.Now()
		var searching, helping atomic.Int64
		search := func() {
			go pool.WithCore(t.Context(), func() {
				searching.Add(1)
				<-t.Context().Done()
			})
			synctest.Wait()
		}
		search()
		for range 5 {
			go pool.Lend(t.Context(), func(ctx context.Context) {
				helping.Add(1)
				defer helping.Add(-1)
				<-ctx.Done()
			})
		}
		synctest.Wait()
		for searches := range int64(3) {
			if searching.Load() != searches+1 || helping.Load() != 2-searches || time.Since(began) > 0 {
				t.Errorf("%d of %d searches run, with %d helpers, after %v", searching.Load(), searches+1, helping.Load(), time.Since(began))
			}
			search()
		}
	})
}

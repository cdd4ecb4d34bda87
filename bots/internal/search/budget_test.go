package search

import (
	"context"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
)

func TestTablesAreBoundedAndNotKept(t *testing.T) {
	if most := limit.MaxTables * maxBuckets * unsafe.Sizeof(bucket{}); most > 128_000_000 {
		t.Errorf("the tables can take %d bytes", most)
	}
	Best(t.Context(), Request{Game: undecided, Nodes: 5000})
	if tables.InUse() > 0 {
		t.Error("a table outlives its search")
	}
}

func TestWithEveryTableInUseASearchStillAnswers(t *testing.T) {
	for range limit.MaxTables {
		acquired := tables.Acquire(t.Context(), 2*limit.MinBuckets, true)
		t.Cleanup(func() { tables.Release(acquired) })
	}
	if extra := tables.Acquire(t.Context(), maxBuckets, false); len(extra.Buckets) != limit.MinBuckets {
		t.Errorf("one more table has %d buckets", len(extra.Buckets))
	}
	if got := Best(t.Context(), Request{Game: drawn(3, "XO.. .... .... ...."), Think: time.Hour}); got.Value != Win {
		t.Errorf("got %+v", got)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	must(undecided.Play(Best(ended, Request{Game: undecided, Nodes: 1_000_000}).Move))
}

func TestABudgetInNodesGivesOneResultHoweverBusyTheTables(t *testing.T) {
	request := Request{Game: undecided, Seed: 7, Nodes: 4000}
	want := Best(t.Context(), request)
	var group sync.WaitGroup
	for range 3 * limit.MaxTables {
		group.Go(func() {
			if got := Best(t.Context(), request); got != want {
				t.Errorf("got %+v, then %+v", want, got)
			}
		})
	}
	group.Wait()
}

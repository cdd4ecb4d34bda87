package search

import (
	"context"
	"runtime"
	"sync"
	"testing"
	"time"
	"unsafe"
)

func TestTablesAreBoundedAndNotKept(t *testing.T) {
	if most := maxTables * maxBuckets * unsafe.Sizeof(bucket{}); most > 128_000_000 {
		t.Errorf("the tables can take %d bytes", most)
	}
	Best(t.Context(), Request{Game: undecided, Nodes: 5000})
	runtime.GC()
	if len(inUse) > 0 || takeSpare() != nil {
		t.Error("a table outlives its search")
	}
}

func TestWithEveryTableInUseASearchStillAnswers(t *testing.T) {
	for range maxTables {
		acquired := acquireTable(t.Context(), 2*minBuckets, true)
		t.Cleanup(acquired.release)
	}
	if extra := acquireTable(t.Context(), maxBuckets, false); len(extra.buckets) != minBuckets {
		t.Errorf("one more table has %d buckets", len(extra.buckets))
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
	for range 3 * maxTables {
		group.Go(func() {
			if got := Best(t.Context(), request); got != want {
				t.Errorf("got %+v, then %+v", want, got)
			}
		})
	}
	group.Wait()
}

package limit

import (
	"runtime"
	"testing"
)

func TestAReleasedTableIsLentAgainEmptyButNotKept(t *testing.T) {
	pool := NewPool[int]()
	first := pool.Acquire(t.Context(), 4*MinBuckets, true)
	first.Buckets[1] = 7
	pool.Release(first)
	second := pool.Acquire(t.Context(), 2*MinBuckets, true)
	if &second.Buckets[0] != &first.Buckets[0] || second.Buckets[1] != 0 || len(second.Buckets) != 2*MinBuckets {
		t.Error("the second loan is not the first table, emptied")
	}
	runtime.KeepAlive(first)
	pool.Release(second)
	runtime.GC()
	if pool.InUse() > 0 || pool.takeSpare() != nil {
		t.Error("a table outlives its loan")
	}
}

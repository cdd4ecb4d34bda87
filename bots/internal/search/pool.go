package search

import (
	"context"
	"sync"
	"weak"
)

// A bucket is 80 bytes, so the tables in use come to at most 120 MiB.
const (
	minBuckets = 1 << 6
	maxBuckets = 1 << 17
	maxTables  = 12
)

// inUse has an element for each table in use.
var inUse = make(chan struct{}, maxTables)

// spare is the tables that were released, until they are collected. A sync.Pool
// could keep one for every processor, which is more than maxTables.
var spare struct {
	sync.Mutex
	tables []weak.Pointer[[]bucket]
}

// acquireTable returns an empty table. When all are in use, it waits for one if the
// size matters, and otherwise returns one of the smallest size.
func acquireTable(ctx context.Context, size int, sizeMatters bool) table {
	hasSlot := size > minBuckets && takeSlot(ctx, sizeMatters)
	if !hasSlot {
		return table{buckets: make([]bucket, minBuckets)}
	}
	pooled := takeSpare()
	if pooled != nil && len(*pooled) >= size {
		clear((*pooled)[:size])
	} else {
		pooled = new(make([]bucket, size))
	}
	return table{(*pooled)[:size], pooled}
}

func takeSlot(ctx context.Context, wait bool) bool {
	select {
	case inUse <- struct{}{}:
		return true
	default:
		if !wait {
			return false
		}
	}
	select {
	case inUse <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func takeSpare() (pooled *[]bucket) {
	spare.Lock()
	defer spare.Unlock()
	if last := len(spare.tables) - 1; last >= 0 {
		pooled, spare.tables = spare.tables[last].Value(), spare.tables[:last]
	}
	return pooled
}

func (t *table) release() {
	if t.pooled == nil {
		return
	}
	spare.Lock()
	defer spare.Unlock()
	spare.tables = append(spare.tables, weak.Make(t.pooled))
	<-inUse
}

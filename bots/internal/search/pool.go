package search

import (
	"context"
	"sync"
	"weak"
)

// A bucket is 80 bytes, so the tables on loan come to at most 120 MiB.
const (
	minBuckets = 1 << 6
	maxBuckets = 1 << 17
	maxLoans   = 12
)

// loans has an element for each table on loan.
var loans = make(chan struct{}, maxLoans)

// spare is the tables that were given back, until they are collected. A sync.Pool
// could keep one for every processor, which is more than maxLoans.
var spare struct {
	sync.Mutex
	tables []weak.Pointer[[]bucket]
}

// borrowTable returns an empty table. When all are on loan, it waits for one if
// the size matters, and otherwise makes do with the smallest.
func borrowTable(ctx context.Context, size int, sizeMatters bool) table {
	if size == minBuckets || !takeLoan(ctx, sizeMatters) {
		return table{buckets: make([]bucket, minBuckets)}
	}
	loan := takeSpare()
	if loan != nil && len(*loan) >= size {
		clear((*loan)[:size])
	} else {
		loan = new(make([]bucket, size))
	}
	return table{(*loan)[:size], loan}
}

func takeLoan(ctx context.Context, wait bool) bool {
	select {
	case loans <- struct{}{}:
		return true
	default:
		if !wait {
			return false
		}
	}
	select {
	case loans <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func takeSpare() (loan *[]bucket) {
	spare.Lock()
	defer spare.Unlock()
	if last := len(spare.tables) - 1; last >= 0 {
		loan, spare.tables = spare.tables[last].Value(), spare.tables[:last]
	}
	return loan
}

func (t *table) giveBack() {
	if t.loan == nil {
		return
	}
	spare.Lock()
	defer spare.Unlock()
	spare.tables = append(spare.tables, weak.Make(t.loan))
	<-loans
}

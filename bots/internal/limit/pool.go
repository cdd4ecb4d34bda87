package limit

import (
	"context"
	"sync"
	"weak"
)

const (
	// MaxTables is how many tables of one pool may be in use at once.
	MaxTables = 12

	// MinBuckets is the size of a table that is too small to count.
	MinBuckets = 1 << 6
)

// Pool lends hash tables, whose buckets are of type B.
type Pool[B any] struct {
	inUse chan struct{} // has an element for each table in use

	// spare is the tables that were released, until they are collected. A sync.Pool
	// could keep one for every processor, which is more than MaxTables.
	mu    sync.Mutex
	spare []weak.Pointer[[]B]
}

// NewPool returns a pool that holds no table yet.
func NewPool[B any]() *Pool[B] {
	return &Pool[B]{inUse: make(chan struct{}, MaxTables)}
}

// Table is a loan from a pool.
type Table[B any] struct {
	Buckets []B
	pooled  *[]B // the allocation to release, or nil for the smallest table
}

// Acquire returns an empty table. When all are in use, it waits for one if the
// size matters, and otherwise returns one of the smallest size.
func (p *Pool[B]) Acquire(ctx context.Context, size int, sizeMatters bool) Table[B] {
	hasSlot := size > MinBuckets && p.takeSlot(ctx, sizeMatters)
	if !hasSlot {
		return Table[B]{Buckets: make([]B, MinBuckets)}
	}
	pooled := p.takeSpare()
	if pooled != nil && len(*pooled) >= size {
		clear((*pooled)[:size])
	} else {
		pooled = new(make([]B, size))
	}
	return Table[B]{(*pooled)[:size], pooled}
}

func (p *Pool[B]) takeSlot(ctx context.Context, wait bool) bool {
	select {
	case p.inUse <- struct{}{}:
		return true
	default:
		if !wait {
			return false
		}
	}
	select {
	case p.inUse <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (p *Pool[B]) takeSpare() (pooled *[]B) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.spare) - 1; last >= 0 {
		pooled, p.spare = p.spare[last].Value(), p.spare[:last]
	}
	return pooled
}

// Release ends a loan.
func (p *Pool[B]) Release(t Table[B]) {
	if t.pooled == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.spare = append(p.spare, weak.Make(t.pooled))
	<-p.inUse
}

// InUse returns how many tables are on loan.
func (p *Pool[B]) InUse() int { return len(p.inUse) }

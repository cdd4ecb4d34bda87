package search

import (
	"context"
	"math"
	"time"
)

const (
	// maxNodesPerSecond ends a timed search even on a clock that stands still.
	maxNodesPerSecond = 20_000_000

	// nodesPerPoll is about a tenth of a millisecond of work.
	nodesPerPoll = 256
)

// budget counts nodes, and says when to stop.
type budget struct {
	ctx      context.Context
	deadline time.Time // zero if there is none
	limit    int
	nodes    int
	stopped  bool // scores returned after this is set are invalid
}

func newBudget(ctx context.Context, r Request) budget {
	b := budget{ctx: ctx, limit: r.Nodes}
	now := time.Now()
	if end, ok := ctx.Deadline(); ok {
		b.deadline = now.Add(end.Sub(now) / 4 * 3)
	}
	switch {
	case r.Exact:
		b.limit = math.MaxInt
	case r.Nodes <= 0:
		if end := now.Add(r.Think - r.Think/20); b.deadline.IsZero() || end.Before(b.deadline) {
			b.deadline = end
		}
		b.limit = int(min(b.deadline.Sub(now).Seconds()*maxNodesPerSecond, math.MaxInt32))
	}
	return b
}

// spend counts a node, or sets stopped and reports that none is left.
func (b *budget) spend() bool {
	if b.stopped || b.nodes >= b.limit || b.nodes%nodesPerPoll == 0 && b.expired() {
		b.stopped = true
		return false
	}
	b.nodes++
	return true
}

func (b *budget) expired() bool {
	return b.ctx.Err() != nil || !b.deadline.IsZero() && !time.Now().Before(b.deadline)
}

// limitTo lowers the budget to at most so many more nodes.
func (b *budget) limitTo(nodes int) {
	b.limit = b.nodes + min(nodes, b.limit-b.nodes)
}

// withLimit runs work with at most so many of the nodes that are left.
func (b *budget) withLimit(nodes int, work func()) {
	whole := b.limit
	b.limitTo(nodes)
	work()
	b.limit = whole
	b.stopped = b.nodes >= b.limit || b.expired()
}

// tableSize returns the number of buckets worth clearing for this budget, on a
// board with so many free cells.
func (b *budget) tableSize(free int) int {
	const nodesPerBucket = 8
	size := minBuckets
	for size < maxBuckets && size < b.limit/nodesPerBucket && size < 1<<min(free, 30)/2 {
		size *= 2
	}
	return size
}

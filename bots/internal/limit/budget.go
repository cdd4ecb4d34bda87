// Package limit bounds the time and the memory of the searches.
package limit

import (
	"context"
	"math"
	"time"
)

// NodesPerPoll is how often a search looks at the clock: about a tenth of a millisecond of work.
const NodesPerPoll = 256

// Budget counts nodes, and says when to stop.
type Budget struct {
	ctx      context.Context
	deadline time.Time // zero if there is none
	Limit    int
	Nodes    int
	Stopped  bool // scores returned after this is set are invalid
}

// NewBudget returns a budget of so many nodes, if above zero, and otherwise of a time. Either
// ends well before ctx's deadline. A time is also bounded by maxNodesPerSecond, so that it
// ends even on a clock that stands still.
func NewBudget(ctx context.Context, nodes int, think time.Duration, maxNodesPerSecond float64) Budget {
	b := Budget{ctx: ctx, Limit: nodes}
	now := time.Now()
	if end, ok := ctx.Deadline(); ok {
		b.deadline = now.Add(end.Sub(now) / 4 * 3)
	}
	if nodes <= 0 {
		if end := now.Add(think - think/20); b.deadline.IsZero() || end.Before(b.deadline) {
			b.deadline = end
		}
		b.Limit = int(min(b.deadline.Sub(now).Seconds()*maxNodesPerSecond, math.MaxInt32))
	}
	return b
}

// Until returns a copy for another goroutine, which ends with ctx in place of b's context.
func (b Budget) Until(ctx context.Context) Budget {
	b.ctx = ctx
	return b
}

// Spend counts a node, or sets Stopped and reports that none is left.
func (b *Budget) Spend() bool {
	if b.Stopped || b.Nodes >= b.Limit || b.Nodes%NodesPerPoll == 0 && b.expired() {
		b.Stopped = true
		return false
	}
	b.Nodes++
	return true
}

func (b *Budget) expired() bool {
	return b.ctx.Err() != nil || !b.deadline.IsZero() && !time.Now().Before(b.deadline)
}

// LimitTo lowers the budget to at most so many more nodes.
func (b *Budget) LimitTo(nodes int) {
	b.Limit = b.Nodes + min(nodes, b.Limit-b.Nodes)
}

// WithLimit runs work with at most so many of the nodes that are left.
func (b *Budget) WithLimit(nodes int, work func()) {
	whole := b.Limit
	b.LimitTo(nodes)
	work()
	b.Limit = whole
	b.Stopped = b.Nodes >= b.Limit || b.expired()
}

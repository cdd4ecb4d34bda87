// Package searchpool shares the cores among the house bots' searches and /v1/solve.
package searchpool

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// HouseThink is a house bot's time for a move, including any wait for a core. It
	// is under the usual pace, so that two bots show a move each second.
	HouseThink = 900 * time.Millisecond

	// SolveThink is well under HouseThink, so that a bot which arrives just after
	// a solve still has time of its own.
	SolveThink = 500 * time.Millisecond

	// At most maxSolves are under way, and each waits at most solveTimeout for
	// its turn. Past either, a solve is refused.
	maxSolves    = 16
	solveTimeout = 2 * time.Second
)

// Pool bounds the searches that run at once, so that a core is left for
// people's moves. Cores are handed out in the order that they were asked for.
type Pool struct {
	size       int64
	cores      *semaphore.Weighted
	contenders atomic.Int64 // hold a core or wait for one

	mu    sync.Mutex
	loans []*loan // that have not been recalled

	solves  *semaphore.Weighted // under way
	solvers *semaphore.Weighted // of those, the few that may contend with games
}

// New returns a pool that uses all but one of so many cores.
func New(cores int) *Pool {
	size := int64(max(1, cores-1))
	return &Pool{
		size:    size,
		cores:   semaphore.NewWeighted(size),
		solves:  semaphore.NewWeighted(maxSolves),
		solvers: semaphore.NewWeighted(max(1, size/2)),
	}
}

// Size returns how many searches run at once.
func (p *Pool) Size() int { return int(p.size) }

// WithCore calls think once a core is free, and reports false if ctx ends first.
func (p *Pool) WithCore(ctx context.Context, think func()) bool {
	p.contenders.Add(1)
	p.recallLoans()
	if err := p.cores.Acquire(ctx, 1); err != nil {
		p.contenders.Add(-1)
		return false
	}
	defer func() {
		p.contenders.Add(-1) // first, or the next to get the core would count this one
		p.cores.Release(1)
	}()
	think()
	return true
}

// fairShare returns the part of its time that a search may keep a core for, if
// those behind it are to have some too.
func (p *Pool) fairShare(left time.Duration) time.Duration {
	return left * time.Duration(p.size) / time.Duration(max(p.size, p.contenders.Load()))
}

// WithCoreToSolve is like WithCore, but gives way to games and waits at most solveTimeout.
func (p *Pool) WithCoreToSolve(ctx context.Context, solve func()) bool {
	admitted := p.solves.TryAcquire(1)
	if !admitted {
		return false
	}
	defer p.solves.Release(1)
	ctx, cancel := context.WithTimeout(ctx, solveTimeout)
	defer cancel()
	if err := p.solvers.Acquire(ctx, 1); err != nil {
		return false
	}
	defer p.solvers.Release(1)
	return p.WithCore(ctx, solve)
}

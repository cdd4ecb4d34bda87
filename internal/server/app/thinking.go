package app

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// houseThink includes any wait for a core. It is under the usual pace, so
	// that two bots show a move each second.
	houseThink = 900 * time.Millisecond

	// solveThink is well under houseThink, so that a bot which arrives just after
	// a solve still has time of its own.
	solveThink = 500 * time.Millisecond

	// At most maxSolves are under way, and each waits at most solvePatience for
	// its turn. Past either, a solve is refused.
	maxSolves     = 16
	solvePatience = 2 * time.Second
)

// thinkers bounds the searches that run at once, so that a core is left for
// people's moves. Cores are handed out in the order that they were asked for.
type thinkers struct {
	size       int64
	cores      *semaphore.Weighted
	contenders atomic.Int64 // hold a core or wait for one

	solves  *semaphore.Weighted // under way
	solvers *semaphore.Weighted // of those, the few that may contend with games
}

func newThinkers(cores int) *thinkers {
	size := int64(max(1, cores-1))
	return &thinkers{
		size:    size,
		cores:   semaphore.NewWeighted(size),
		solves:  semaphore.NewWeighted(maxSolves),
		solvers: semaphore.NewWeighted(max(1, size/2)),
	}
}

// withCore calls think once a core is free, and reports false if ctx ends first.
func (t *thinkers) withCore(ctx context.Context, think func()) bool {
	t.contenders.Add(1)
	if t.cores.Acquire(ctx, 1) != nil {
		t.contenders.Add(-1)
		return false
	}
	defer func() {
		t.contenders.Add(-1) // first, or the next to get the core would count this one
		t.cores.Release(1)
	}()
	think()
	return true
}

// fairShare returns the part of its time that a search may keep a core for, if
// those behind it are to have some too.
func (t *thinkers) fairShare(left time.Duration) time.Duration {
	return left * time.Duration(t.size) / time.Duration(max(t.size, t.contenders.Load()))
}

// withCoreToSolve is like withCore, but gives way to games and waits only so long.
func (t *thinkers) withCoreToSolve(ctx context.Context, solve func()) bool {
	if !t.solves.TryAcquire(1) {
		return false
	}
	defer t.solves.Release(1)
	ctx, cancel := context.WithTimeout(ctx, solvePatience)
	defer cancel()
	if t.solvers.Acquire(ctx, 1) != nil {
		return false
	}
	defer t.solvers.Release(1)
	return t.withCore(ctx, solve)
}

// rationed is a house strategy that searches only while it has a core. On a busy
// server it plays more weakly, but no later.
type rationed struct {
	strategy bots.Strategy
	thinkers *thinkers
	think    time.Duration
}

func (r rationed) Move(ctx context.Context, position bots.Position) (cell rules.Cell, err error) {
	ctx, cancel := context.WithTimeout(ctx, r.think)
	defer cancel()
	thought := r.thinkers.withCore(ctx, func() {
		deadline, _ := ctx.Deadline()
		ctx, cancel := context.WithTimeout(ctx, r.thinkers.fairShare(time.Until(deadline)))
		defer cancel()
		cell, err = r.strategy.Move(ctx, position)
	})
	if !thought {
		return r.strategy.Move(ctx, position) // ctx has ended, so it does not search
	}
	return cell, err
}

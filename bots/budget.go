package bots

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Budget is what a tournament lets a strategy spend on one move.
type Budget struct {
	// Think is the time to take: the tournament's for each move, or a share of the clock.
	Think time.Duration

	// Allowed is the time after which the move overruns: Think, or all that is on the clock.
	Allowed time.Duration

	// Margin is how much the side may still overrun in this game. More is a forfeit.
	Margin time.Duration

	Clock *protocol.Clock // the side's, or nil
	Nodes int             // if above zero, the most positions to search
}

// budgetFor returns nil for a game without budgets.
func budgetFor(state *protocol.State, game rules.Game) *Budget {
	if state.Budgets == nil {
		return nil
	}
	own := state.Budgets.Of(game.Turn())
	allowedMs, marginMs := own.Left(protocol.TimesOf(game.Turn(), state.OpeningMoves, state.TimesMs))
	b := &Budget{Think: milliseconds(allowedMs), Allowed: milliseconds(allowedMs), Margin: milliseconds(marginMs), Clock: own.Clock, Nodes: own.Nodes}
	if own.Clock != nil {
		b.Think = shareOfClock(game, b.Allowed, own.Clock.IncrementMs)
	}
	return b
}

// moveTimer measures the thinking about one move.
type moveTimer struct {
	wanted context.Context // ends when the move is no longer wanted, and has no deadline
	limit  time.Duration   // or noLimit
	began  atomic.Pointer[time.Time]
}

type timerKey struct{}

func (t *moveTimer) start() (context.Context, context.CancelFunc) {
	t.began.Store(new(time.Now()))
	ctx := context.WithValue(t.wanted, timerKey{}, t)
	if t.limit == noLimit {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, t.limit)
}

// WithoutDeadline returns a context for waiting before a strategy thinks, as for a core or for
// a process to start. Given the context of a move, it ends only when that move is no
// longer wanted. Any other is returned as it is.
func WithoutDeadline(ctx context.Context) context.Context {
	if t, ok := ctx.Value(timerKey{}).(*moveTimer); ok {
		return context.WithValue(t.wanted, timerKey{}, t)
	}
	return ctx
}

// StartThinking starts a move's time again after such a wait, and returns a context with
// its new deadline. Only a side that is self-timed is not charged for the wait.
func StartThinking(ctx context.Context) (context.Context, context.CancelFunc) {
	if t, ok := ctx.Value(timerKey{}).(*moveTimer); ok {
		return t.start()
	}
	return context.WithCancel(ctx)
}

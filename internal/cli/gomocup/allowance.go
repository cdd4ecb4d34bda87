package gomocup

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/bots"
)

// transitTime is the most that is kept back for a move to reach a server that times it.
const transitTime = 50 * time.Millisecond

// allowance is what an engine is told about one move, and how long it is waited for.
type allowance struct {
	turn   time.Duration
	match  time.Duration // zero without a clock
	left   time.Duration
	nodes  int
	limit  time.Duration
	missed string // the reason of a forfeit at the limit
}

// thinkTime returns the time that a move is meant to take.
func (p Program) thinkTime(ctx context.Context, budget *bots.Budget) time.Duration {
	think := cmp.Or(p.MaxThink, defaultThink)
	if deadline, ok := ctx.Deadline(); ok {
		think = time.Until(deadline)
	}
	if budget != nil {
		think = budget.Think
	}
	return min(think, cmp.Or(p.MaxThink, think))
}

// allowance returns the terms of a move for which the engine took waited to get ready.
func (p Program) allowance(think, waited time.Duration, budget *bots.Budget) allowance {
	told := func(limit time.Duration) time.Duration {
		if !p.SelfTimed { // the server's clock has run, but a slow start should not cost all of a move's time
			limit = max(limit-waited, limit/2)
		}
		if !p.SelfTimed && budget != nil {
			limit -= min(transitTime, limit/10)
		}
		return max(limit.Round(time.Millisecond), time.Millisecond) // some take 0 for no limit
	}
	a := allowance{turn: told(think), left: unlimited}
	if budget == nil {
		a.limit = a.turn + moveGrace
		a.missed = fmt.Sprintf("never moved within %v", a.limit)
		return a
	}
	margin := max(budget.Margin, 0)
	a.nodes, a.limit = budget.Nodes, budget.Allowed+margin
	a.missed = fmt.Sprintf("ran out of time: never moved within its %v and the %v left of its margin", budget.Allowed, margin)
	if clock := budget.Clock; clock != nil {
		a.match, a.left = time.Duration(max(clock.InitialMs, clock.IncrementMs))*time.Millisecond, told(budget.Allowed)
		a.missed = fmt.Sprintf("ran out of time: never moved within the %v on its clock and the %v left of its margin", budget.Allowed, margin)
	}
	return a
}

package bots

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// movesAhead is the most moves that a clock is spread over. Few games last
	// longer, and those that do get a share of what is then left.
	movesAhead = 20

	// transitTime is kept back for a move to reach the server.
	transitTime = 200 * time.Millisecond
)

// timing is a game's limits on time. The zero timing has none.
type timing struct {
	leftMs      *protocol.Sides[int]
	incrementMs int
	moveMs      int
	thinkMs     int

	budgets      *protocol.Sides[protocol.Budget]
	openingMoves int
	timesMs      []int
}

func timingOf(state *protocol.State) timing {
	t := timing{leftMs: state.TimeLeftMs, moveMs: state.MoveMs, thinkMs: state.ThinkMs}
	t.budgets, t.openingMoves, t.timesMs = state.Budgets, state.OpeningMoves, slices.Clone(state.TimesMs)
	if state.Clock != nil {
		t.incrementMs = state.Clock.IncrementMs
	}
	return t
}

// limit gives ctx the deadline for the next move of game, if there is one.
func (t timing) limit(ctx context.Context, game rules.Game) (context.Context, context.CancelFunc) {
	if budget := t.budgetFor(game); budget != nil {
		return context.WithTimeout(ctx, budget.Think)
	}
	var limits []time.Duration
	if t.thinkMs > 0 {
		limits = append(limits, milliseconds(t.thinkMs))
	}
	if t.moveMs > 0 {
		limits = append(limits, minusTransit(milliseconds(t.moveMs)))
	}
	if t.leftMs != nil {
		limits = append(limits, minusTransit(shareOfClock(game, milliseconds(t.leftMs.Of(game.Turn())), t.incrementMs)))
	}
	if len(limits) == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, slices.Min(limits))
}

func shareOfClock(game rules.Game, left time.Duration, incrementMs int) time.Duration {
	moves := min(len(game.LegalMoves())/2+1, movesAhead)
	return min(left/time.Duration(moves)+milliseconds(incrementMs), left/2) // the increment comes only after the move
}

func minusTransit(limit time.Duration) time.Duration {
	return limit - min(transitTime, limit/2)
}

func milliseconds(count int) time.Duration {
	return time.Duration(count) * time.Millisecond
}

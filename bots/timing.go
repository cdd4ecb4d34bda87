package bots

import (
	"cmp"
	"math"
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

	noLimit time.Duration = math.MaxInt64
)

// thinkTime returns the time for the next move of game, or noLimit.
func thinkTime(state *protocol.State, game rules.Game) time.Duration {
	if budget := budgetFor(state, game); budget != nil {
		return budget.Think
	}
	limit := noLimit
	if state.ThinkMs > 0 {
		limit = milliseconds(state.ThinkMs)
	}
	if state.MoveMs > 0 {
		limit = min(limit, minusTransit(milliseconds(state.MoveMs)))
	}
	if state.TimeLeftMs != nil {
		left, clock := milliseconds(state.TimeLeftMs.Of(game.Turn())), cmp.Or(state.Clock, &protocol.Clock{})
		limit = min(limit, minusTransit(shareOfClock(game, left, clock.IncrementMs)))
	}
	return limit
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

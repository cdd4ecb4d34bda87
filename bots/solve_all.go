package bots

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// MoveValue is what one move is worth to the side that makes it.
type MoveValue struct {
	Move  rules.Cell
	Value Value

	// Distance is the moves of both sides, from this one, within which a Win or Loss comes.
	// It is exact on a board of up to 16 cells, and 0 where only a proof shows the value.
	Distance int
}

var opposites = map[Value]Value{Win: Loss, Tie: Tie, Loss: Win, Unknown: Unknown}

// SolveAll is like [Solve] for each legal move, in reading order. They share the budget equally.
func SolveAll(ctx context.Context, game rules.Game, options Options) ([]MoveValue, error) {
	moves := game.LegalMoves()
	if len(moves) == 0 {
		return nil, rules.ErrGameOver
	}
	shares := 2 * len(moves) // a search and the proofs for each
	options.Think, options.Nodes = max(options.think()/time.Duration(shares), 1), (options.Nodes+shares-1)/shares
	all := make([]MoveValue, len(moves))
	for i, move := range moves {
		all[i] = solveMove(ctx, game, move, options)
	}
	return all, nil
}

func solveMove(ctx context.Context, game rules.Game, move rules.Cell, options Options) MoveValue {
	next, _ := game.Play(move) // it is legal
	switch next.Status() {
	case rules.Win:
		return MoveValue{move, Win, 1}
	case rules.Tie:
		return MoveValue{move, Tie, 0}
	}
	request := options.request(next)
	request.Exact = isSmall(game.Variant())
	reply := search.Best(ctx, request)
	switch reply.Value {
	case search.Unknown:
		proved, _ := Solve(ctx, next, options) // the game is not over
		return MoveValue{move, opposites[proved.Value], 0}
	case search.Tie:
		return MoveValue{move, Tie, 0}
	default:
		return MoveValue{move, opposites[values[reply.Value]], reply.Distance + 1}
	}
}

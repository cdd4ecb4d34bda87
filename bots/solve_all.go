package bots

import (
	"context"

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
	options = options.share(len(moves))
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
	reply := appraise(ctx, next, options)
	if reply.Distance > 0 {
		reply.Distance++
	}
	return MoveValue{move, opposites[reply.Value], reply.Distance}
}

// appraise searches an unfinished game, and asks the proofs for a value that the search does not find.
func appraise(ctx context.Context, game rules.Game, options Options) Analysis {
	if isGomoku(game) {
		return searchGomoku(ctx, game, options)
	}
	options = options.share(2)
	request := options.request(game)
	request.Exact = isSmall(game.Variant())
	found := analysisOf(search.Best(ctx, request))
	if found.Value == Unknown {
		proved, _ := Solve(ctx, game, options)
		found.Value = proved.Value
	}
	return found
}

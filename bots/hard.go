package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

var hardGomoku = level{searches: 0.83, glance: glance{fours: 1, threes: 1, forks: 1, noise: 0.1}}

// hard searches as far as its budget allows: on a gomoku board, on five turns in six.
func hard(ctx context.Context, game rules.Game, options Options) Analysis {
	if isGomoku(game) {
		return hardGomoku.move(ctx, game, options)
	}
	return searchAny(ctx, game, options)
}

// searchAny searches any board, and uses no proof.
func searchAny(ctx context.Context, game rules.Game, options Options) Analysis {
	if isGomoku(game) {
		return searchGomoku(ctx, game, options)
	}
	return analysisOf(search.Best(ctx, options.request(game)))
}

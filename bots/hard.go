package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// hardDepth is how far hard looks on a gomoku board, apart from forcing moves. With no such
// limit it would be nightmare, and there would be no step between that and medium.
const hardDepth = 2

// hard searches as far as its budget allows, or on a gomoku board to hardDepth.
func hard(ctx context.Context, game rules.Game, options Options) Analysis {
	if isGomoku(game) && (options.Depth <= 0 || options.Depth > hardDepth) {
		options.Depth = hardDepth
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

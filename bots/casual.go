package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/rules"
)

var casualGomoku = level{searches: 0.42, nodes: quickSearch, glance: looseGlance}

// casual always takes a win, and always blocks one. Otherwise it plays as medium two times
// in three, and as easy the third. On a gomoku board it is casualGomoku.
func casual(ctx context.Context, game rules.Game, options Options) Analysis {
	if isGomoku(game) {
		return casualGomoku.move(ctx, game, options)
	}
	board, p := grid.Of(game.Variant()), grid.PositionOf(game)
	if board.Wins(p.Swapped()).Empty() && seededRand(^options.Seed, game).IntN(3) == 0 {
		return easy(ctx, game, options)
	}
	return medium(ctx, game, options)
}

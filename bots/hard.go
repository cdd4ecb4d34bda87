package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// hard searches as far as its budget allows.
func hard(ctx context.Context, game rules.Game, options Options) search.Result {
	return search.Best(ctx, options.request(game))
}

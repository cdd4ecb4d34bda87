package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// hard searches as far as its budget allows.
func hard(ctx context.Context, game rules.Game, options Options) rules.Cell {
	return search.Best(ctx, search.Request{Game: game, Seed: options.Seed, Think: options.think(), Nodes: options.Nodes}).Move
}

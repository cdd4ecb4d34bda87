package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
	"github.com/tictactoe/tictactoe/rules"
)

// isGomoku reports whether a game is on a board that only package gomoku can play.
func isGomoku(game rules.Game) bool {
	return game.Variant().Rule != rules.Classic
}

// searchGomoku searches a game of five in a row, on a board of any size.
func searchGomoku(ctx context.Context, game rules.Game, o Options) Analysis {
	request := gomoku.Request{Game: game, Seed: o.Seed, Think: o.think(), Nodes: o.Nodes, Depth: o.Depth, Helpers: o.Cores - 1}
	if o.Lender != nil {
		request.Borrow = o.Lender.Lend
	}
	r := gomoku.Best(ctx, request)
	return Analysis{Solution{values[r.Value], r.Move}, r.Depth, r.Nodes, r.Line, r.Score, r.Distance}
}

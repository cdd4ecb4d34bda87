package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// hard searches as far as its budget allows.
type hard struct {
	Options
}

func (h hard) Move(ctx context.Context, position Position) (rules.Cell, error) {
	if position.Game.Status() != rules.Play {
		return rules.Cell{}, rules.ErrGameOver
	}
	return search.Best(ctx, search.Request{Game: position.Game, Seed: h.Seed, Think: h.think(), Nodes: h.Nodes}).Move, nil
}

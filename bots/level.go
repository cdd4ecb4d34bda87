package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/rules"
)

// quickSearch is so few nodes that a search takes under a millisecond, and waits for no table.
const quickSearch = 500

var looseGlance = glance{fours: 1, threes: 0.9, forks: 0.6, noise: 1}

// level is how a bot between easy and nightmare plays a gomoku board: it searches for some
// moves, and glances at the rest. Levels that differed only in depth would leave the weaker
// one almost no game to win.
type level struct {
	searches float64 // the share of its moves
	nodes    int     // the most for a search, or 0 for the bot's whole budget
	glance   glance
}

func (l level) move(ctx context.Context, game rules.Game, options Options) Analysis {
	if seededRand(^options.Seed, game).Float64() >= l.searches {
		return l.glance.move(game, options)
	}
	options.Cores = 1
	if l.nodes > 0 && (options.Nodes <= 0 || options.Nodes > l.nodes) {
		options.Nodes = l.nodes
	}
	return searchGomoku(ctx, game, options)
}

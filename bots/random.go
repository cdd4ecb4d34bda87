package bots

import (
	"context"
	"hash/fnv"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/rules"
)

// random chooses uniformly among the free cells.
func random(_ context.Context, game rules.Game, options Options) Analysis {
	free := game.LegalMoves()
	return unsearched(free[seededRand(options.Seed, game).IntN(len(free))])
}

// seededRand returns random numbers that depend only on a seed and a position, so
// that a strategy needs no state and concurrent games do not disturb each other.
func seededRand(seed uint64, game rules.Game) *rand.Rand {
	hash, v := fnv.New64a(), game.Variant()
	for n := range v.Width * v.Height {
		hash.Write([]byte{byte(game.At(rules.Cell{X: n % v.Width, Y: n / v.Width}))})
	}
	return rand.New(rand.NewPCG(seed, hash.Sum64()))
}

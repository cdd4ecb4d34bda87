package bots

import (
	"context"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/rules"
)

// Position is what a strategy is asked about.
type Position struct {
	Game  rules.Game   // not over; the strategy plays Game.Turn()
	Moves []rules.Cell // that led to Game, from X's first; not to be changed
}

// Strategy chooses moves. It may be asked about several games at once.
type Strategy interface {
	// Move returns a legal move. At ctx's deadline it should return the best
	// that it has, since an error or an illegal move forfeits the game. ctx is
	// cancelled when the move is no longer wanted.
	Move(ctx context.Context, position Position) (rules.Cell, error)
}

// random chooses uniformly among the free cells.
type random struct {
	seed uint64
}

func (r random) Move(_ context.Context, position Position) (rules.Cell, error) {
	free := position.Game.LegalMoves()
	if len(free) == 0 {
		return rules.Cell{}, rules.ErrGameOver
	}
	return free[chance(r.seed, position).IntN(len(free))], nil
}

// chance returns random numbers that depend only on a seed and a position, so
// that a strategy needs no state and concurrent games do not disturb each other.
func chance(seed uint64, position Position) *rand.Rand {
	const fnvOffset, fnvPrime = 14695981039346656037, 1099511628211
	hash, v := uint64(fnvOffset), position.Game.Variant()
	for y := range v.Height {
		for x := range v.Width {
			hash = (hash ^ uint64(position.Game.At(rules.Cell{X: x, Y: y}))) * fnvPrime
		}
	}
	return rand.New(rand.NewPCG(seed, hash))
}

package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/rules"
)

// Position is what a strategy is asked about.
type Position struct {
	Game  rules.Game   // not over; the strategy plays Game.Turn()
	Moves []rules.Cell // that led to Game, from X's first; not to be changed

	Budget *Budget // in a tournament, and otherwise nil
}

// Strategy chooses moves. It may be asked about several games at once.
type Strategy interface {
	// Move returns a legal move. At ctx's deadline it should return the best
	// that it has, since an error or an illegal move forfeits the game. ctx is
	// cancelled when the move is no longer wanted.
	Move(ctx context.Context, position Position) (rules.Cell, error)
}

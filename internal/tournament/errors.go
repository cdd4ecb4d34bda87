package tournament

import (
	"errors"

	"github.com/tictactoe/tictactoe/protocol"
)

// The errors of a store of tournaments.
var (
	ErrNotFound = errors.New("there is no such tournament")
	ErrDamaged  = errors.New("the tournament is damaged") // it, or one of its games, cannot be decoded
)

// ToRefusal returns what a client is told of a tournament that is missing or
// damaged. It returns any other error as it is.
func ToRefusal(err error) error {
	switch {
	case errors.Is(err, ErrNotFound):
		return protocol.NotFound.Errorf("There is no such tournament. Check that the link or id is complete.")
	case errors.Is(err, ErrDamaged):
		return protocol.NotFound.Errorf("This tournament's record is damaged, so it cannot be shown.")
	}
	return err
}

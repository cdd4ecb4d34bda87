// Package account is who a player is: their name, tokens, codes for other devices,
// ratings and bans. It has no I/O.
package account

import (
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// The refusals of a store of accounts.
var (
	ErrNotFound     = errors.New("there is no such player")
	ErrNameTaken    = errors.New("another bot has that name")
	ErrUnknownToken = errors.New("no player has that token")
	ErrUnknownCode  = errors.New("no link has that code")
	ErrBanned       = errors.New("the player is banned")
	ErrHouseBot     = errors.New("that is one of the server's own bots")
	ErrDeleted      = errors.New("that player has been deleted")
)

// Account is a player as the operator sees them.
type Account struct {
	protocol.Player
	Banned, Deleted bool
	CreatedAt       time.Time
	Change          int64 // the number of the last change that servers must act on, or 0
}

package load

import (
	"context"

	"github.com/tictactoe/tictactoe/rules"
)

// Dialect is how to talk to one kind of server. It connects one client of a
// match: a player, or a spectator if side is Empty. host is the match's X, and
// nil when that is the one to connect. It is called concurrently.
type Dialect func(ctx context.Context, side rules.Mark, host Client) (Client, error)

// Client is one connection, which takes part in one game after another. Next and
// Close may be called at any time, and the others one at a time. Only Next waits
// for the server.
type Client interface {
	// Create asks for a game in which the client is X, which leads to Opened.
	Create(rules.Variant) error

	// Enter joins or watches a game. Once O has entered, it is Shown to each
	// client that has.
	Enter(game string) error

	// Move asks for the move that the event describes.
	Move(Event) error

	// Leave stops following a finished game.
	Leave(game string) error

	// Next waits for an event.
	Next() (Event, error)

	Close()
}

// Kind is what an event tells.
type Kind uint8

// The kinds of event.
const (
	Opened Kind = iota // the game waits for O
	Shown              // the whole game so far, which stands for any number of moves
	Moved              // one move
)

// Event is a change in a game, in a form common to all dialects.
type Event struct {
	Kind   Kind
	Game   string
	Played int // moves so far

	Mark         rules.Mark // of Moved
	Cell         rules.Cell // of Moved
	Turn, Winner rules.Mark // of Moved, and as they are after it

	Moves []rules.Cell // of Shown
}

package protocol

import "context"

// Conn is a client's connection to a server, over a socket or in process. Its
// first event is a [Welcome].
//
// Send and Close may be called from any goroutine, Receive from one at a time.
// After Close, both Send and Receive return [net.ErrClosed].
type Conn interface {
	// Send hands over a command. The server's verdict comes as an event.
	Send(ctx context.Context, command Command) error

	// Receive waits for the next event. If ctx ends first, the connection
	// stays usable and no event is lost.
	Receive(ctx context.Context) (Event, error)

	// Close ends the connection. It resigns no game.
	Close() error
}

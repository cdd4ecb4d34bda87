package room

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// Cluster decides which of several nodes has the one real room of a game.
type Cluster interface {
	// Claim is called as a room wakes. For no such game it is ErrNotFound.
	Claim(ctx context.Context, room *Room) (Claim, error)
}

// Claim has a Relay if the game is another node's, and else the rest.
type Claim struct {
	Relay Relay

	Term    context.Context // ends when the game may have become another node's
	Held    func() bool     // knows it sooner, as a paused process wakes
	Resumed time.Time       // when the last gap in the game's service ended
}

// Relay connects a room's followers to the real room on another node. Only the
// room's goroutine calls its methods.
type Relay interface {
	// Forward passes a request on, and sees to it that it is answered.
	Forward(Request)

	// News has a token when there is something to Hear.
	News() <-chan struct{}

	// Hear acts on what the real room has sent, and reports false once that is lost.
	Hear() bool

	// Idle reports whether nobody follows or waits for an answer.
	Idle() bool

	// Close refuses what is unanswered, and has any followers Exit to the same game.
	Close()
}

// claim returns the zero Claim outside a cluster.
func (r *Room) claim(ctx context.Context) (Claim, *protocol.Error) {
	if r.config.Cluster == nil {
		return Claim{}, nil
	}
	switch claim, err := r.config.Cluster.Claim(ctx, r); {
	case errors.Is(err, ErrNotFound):
		return claim, NoSuchGame()
	case err != nil:
		return claim, r.failed(ctx, err)
	default:
		return claim, nil
	}
}

// relay is the whole life of a room whose game is another node's.
func (r *Room) relay(ctx context.Context, relay Relay, first Request) {
	defer relay.Close()
	relay.Forward(first)
	for !relay.Idle() || !r.inbox.closeIfEmpty() {
		select {
		case <-ctx.Done():
			return
		case request := <-r.inbox.requests:
			if !request.arrived.IsZero() { // else it is a nudge
				r.inbox.taken()
				relay.Forward(request)
			}
		case <-relay.News():
			if !relay.Hear() {
				return
			}
		}
	}
}

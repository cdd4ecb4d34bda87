// Package priority keeps the work of building responses from slowing down play.
package priority

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

// At most maxBuilds requests are in each queue, and each waits at most buildTimeout.
// Past either, a request is refused.
const (
	maxBuilds    = 1024
	buildTimeout = 5 * time.Second
)

var errBusy = &protocol.Error{
	Code: protocol.Unavailable, Message: "The server has too many pages to make just now. Try again in a moment.", RetryMs: 1000,
}

type viewerKey struct{}

// ForViewer marks a request that no player waits for. Its reads of the store and its
// builds give way to those of unmarked requests.
func ForViewer(r *http.Request) *http.Request {
	return r.WithContext(context.WithValue(store.LowPriority(r.Context()), viewerKey{}, true))
}

// Builders bounds how many responses are built at once. Players and viewers have
// separate queues and slots, so a player never waits for a viewer's build.
type Builders struct {
	players, viewers queue
}

// NewBuilders returns builders that leave one of so many cores for moves.
func NewBuilders(cores int) *Builders {
	slots := max(1, cores-1)
	return &Builders{queue{slots: make(chan struct{}, slots)}, queue{slots: make(chan struct{}, slots)}}
}

// Build calls build once a slot is free, or refuses. build must not wait for a client,
// another node, a shared value or another slot.
func Build[T any](ctx context.Context, b *Builders, build func() (T, error)) (built T, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, buildTimeout, errBusy)
	defer cancel()
	own := &b.players
	if ctx.Value(viewerKey{}) != nil {
		own = &b.viewers
	}
	if err := own.acquire(ctx); err != nil {
		return built, err
	}
	defer own.release()
	if own == &b.viewers {
		// Let the players who are waiting go first, or two full queues would take every core.
		if err := b.players.acquire(ctx); err != nil {
			return built, err
		}
		b.players.release()
	}
	return build()
}

// queue hands out its slots in the order that they were asked for.
type queue struct {
	slots  chan struct{} // holds a token for each build under way
	length atomic.Int64  // under way or waiting
}

func (q *queue) acquire(ctx context.Context) error {
	length := q.length.Add(1)
	if length > maxBuilds {
		q.length.Add(-1)
		return errBusy
	}
	select {
	case q.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		q.length.Add(-1)
		return context.Cause(ctx)
	}
}

func (q *queue) release() {
	q.length.Add(-1)
	<-q.slots
}

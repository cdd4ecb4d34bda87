package app

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// At most maxBuilds requests build a response or wait to, and each waits at most
// buildTimeout. Past either, a request is refused.
const (
	maxBuilds    = 1024
	buildTimeout = 5 * time.Second
)

var errBusy = &protocol.Error{
	Code: protocol.Unavailable, Message: "The server has too many pages to make just now. Try again in a moment.", RetryMs: 1000,
}

// builders bounds the responses that are built at once, so that a core is left
// for moves. The zero value is ready to use.
type builders struct {
	once   sync.Once
	slots  chan struct{} // holds a token for each build under way
	builds atomic.Int64  // under way or waiting
}

// withBuilder calls build once a slot is free, or returns errBusy. build must not
// wait for a client, another node, a shared value or another slot.
func withBuilder[T any](ctx context.Context, b *builders, build func() (T, error)) (built T, err error) {
	b.once.Do(func() { b.slots = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1)) })
	builds := b.builds.Add(1)
	defer b.builds.Add(-1)
	if builds > maxBuilds {
		return built, errBusy
	}
	select {
	case b.slots <- struct{}{}:
		defer func() { <-b.slots }()
		return build()
	case <-time.After(buildTimeout):
		return built, errBusy
	case <-ctx.Done():
		return built, ctx.Err()
	}
}

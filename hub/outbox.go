package hub

import (
	"context"
	"net"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/room"
)

// What happens as a client's queue grows.
const (
	behindAt = 128  // a game's queued events collapse into one fresh state, and chat is dropped
	pauseAt  = 1024 // no further command is read, since answers cannot be dropped
	closeAt  = 4096 // only challenges can fill it this far; the client is closed
)

// outbox is the queue of messages for one client. Adding to it never waits.
type outbox struct {
	ready   chan struct{} // holds a token if the queue may have a message
	drained chan struct{} // holds a token if it may be short of pauseAt
	closed  chan struct{}
	ended   atomic.Bool // likewise, and quicker to ask

	mu    sync.Mutex
	queue []message
	stream
}

type message struct {
	data []byte
	game string // set if a later event of this game can replace it
	kind room.Kind
}

func newOutbox() *outbox {
	return &outbox{ready: make(chan struct{}, 1), drained: make(chan struct{}, 1), closed: make(chan struct{})}
}

// add queues a message that nothing replaces.
func (o *outbox) add(data []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.push(message{data: data}, prompt)
}

func (o *outbox) addUpdate(update room.Update) {
	o.mu.Lock()
	defer o.mu.Unlock()
	lane := prompt
	if update.Unhurried {
		lane = unhurried
	}
	if len(o.queue) < behindAt || update.Kind != room.Chat && !o.collapse(update) {
		o.push(message{update.Data, update.Game, update.Kind}, lane)
	}
}

// collapse replaces the queued events that update outdates, if there are any.
// The fresh one takes the place of the earliest, so that every answer still
// comes after the change that it caused.
func (o *outbox) collapse(update room.Update) bool {
	outdated := func(m message) bool { return m.game == update.Game && m.kind == update.Kind }
	first := slices.IndexFunc(o.queue, outdated)
	if first < 0 {
		return false
	}
	o.queue[first].data = update.Data
	if update.Kind == room.Change {
		o.queue[first].data = update.State()
	}
	o.queue = o.queue[:first+1+len(slices.DeleteFunc(o.queue[first+1:], outdated))]
	return true
}

// seal keeps a game's queued events where they are. Once the client has left the
// game, the state that a later watch sends must come after that.
func (o *outbox) seal(game string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i := range o.queue {
		if o.queue[i].game == game {
			o.queue[i].game = ""
		}
	}
}

func (o *outbox) push(m message, lane int) {
	switch {
	case o.isClosed():
	case len(o.queue) == closeAt:
		o.closeLocked()
	default:
		if o.queue = append(o.queue, m); o.sink == nil {
			signal(o.ready)
		} else {
			o.callCourier(lane)
		}
	}
}

// next waits for the oldest message. Only one goroutine may call it at a time.
func (o *outbox) next(ctx context.Context) ([]byte, error) {
	for {
		if data := o.pop(); data != nil {
			return data, nil
		}
		select {
		case <-o.ready:
		case <-o.closed:
			return nil, net.ErrClosed
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (o *outbox) pop() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) == 0 {
		return nil
	}
	data := o.queue[0].data
	o.drop(1)
	return data
}

func (o *outbox) drop(count int) {
	if len(o.queue) >= pauseAt {
		signal(o.drained)
	}
	if o.queue = slices.Delete(o.queue, 0, count); len(o.queue) == 0 && cap(o.queue) > 2 {
		o.queue = nil // lets go of what a backlog grew
	}
}

// awaitSpace waits while the queue is long enough to pause commands.
func (o *outbox) awaitSpace(ctx context.Context) error {
	for o.length() >= pauseAt {
		select {
		case <-o.drained:
		case <-o.closed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if o.isClosed() {
		return net.ErrClosed
	}
	return nil
}

func (o *outbox) length() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.queue)
}

func (o *outbox) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closeLocked()
}

func (o *outbox) closeLocked() {
	if !o.isClosed() {
		close(o.closed)
		o.ended.Store(true)
		if o.queue = nil; o.sink != nil {
			o.sink.End()
		}
	}
}

func (o *outbox) isClosed() bool {
	return o.ended.Load()
}

func signal(token chan<- struct{}) {
	select {
	case token <- struct{}{}:
	default:
	}
}

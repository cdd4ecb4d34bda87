package delivery

import (
	"context"
	"net"
	"slices"
	"sync"
	"sync/atomic"
)

// What happens as a client's queue grows.
const (
	collapseAt = 128  // a game's queued events collapse into one fresh state, and chat is dropped
	pauseAt    = 1024 // no further command is read, since answers cannot be dropped
	closeAt    = 4096 // only challenges can fill it this far; the outbox is closed
)

// Outbox is the queue of messages for one client. Adding to it never waits. Its owner
// takes the messages with either Next or Stream. The zero value is empty.
type Outbox struct {
	closed atomic.Bool

	mu      sync.Mutex
	queue   []message
	changed chan struct{} // closed when the queue changes; nil while nobody waits for that
	stream
}

type message struct {
	data []byte
	game string // set if a later event of this game can replace it
	kind Kind
}

// Add queues a message that nothing replaces.
func (o *Outbox) Add(data []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.push(message{data: data}, immediate)
}

// AddUpdate queues an event of a game. If the client is behind, it replaces the
// earlier ones or is dropped, as its kind allows.
func (o *Outbox) AddUpdate(update Update) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) >= collapseAt {
		if update.Kind == Chat {
			return
		}
		if first := slices.IndexFunc(o.queue, update.outdates); first >= 0 {
			o.collapse(first, update)
			return
		}
	}
	priority := immediate
	if update.Delayed {
		priority = delayed
	}
	o.push(message{update.Data, update.Game, update.Kind}, priority)
}

func (u Update) outdates(m message) bool {
	return m.game == u.Game && m.kind == u.Kind
}

// collapse replaces the queued events that update outdates. The fresh one takes the
// place of the first, so that every answer still comes after the change that it caused.
func (o *Outbox) collapse(first int, update Update) {
	o.queue[first].data = update.Data
	if update.Kind == Change {
		o.queue[first].data = update.State()
	}
	later := slices.DeleteFunc(o.queue[first+1:], update.outdates)
	o.queue = o.queue[:first+1+len(later)]
	o.notify()
}

// Pin keeps a game's queued events from being replaced. Once the client has left the
// game, the state that a later watch sends must come after them.
func (o *Outbox) Pin(game string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i := range o.queue {
		if o.queue[i].game == game {
			o.queue[i].game = ""
		}
	}
}

func (o *Outbox) push(m message, p priority) {
	if len(o.queue) == closeAt {
		o.closeLocked()
	}
	if o.Closed() {
		return
	}
	o.queue = append(o.queue, m)
	if o.sink == nil {
		o.notify()
	} else {
		o.scheduleFlush(p)
	}
}

// Next waits for the oldest message, which must not be written to. It returns
// [net.ErrClosed] once the outbox is closed.
func (o *Outbox) Next(ctx context.Context) ([]byte, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := o.await(ctx, func() bool { return len(o.queue) > 0 }); err != nil {
		return nil, err
	}
	data := o.queue[0].data
	o.drop(1)
	return data, nil
}

func (o *Outbox) drop(count int) {
	o.queue = slices.Delete(o.queue, 0, count)
	if len(o.queue) == 0 && cap(o.queue) > 2 {
		o.queue = nil // frees the memory of a backlog
	}
	o.notify()
}

// AwaitSpace waits while the queue is so long that no command should be read.
func (o *Outbox) AwaitSpace(ctx context.Context) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.await(ctx, func() bool { return len(o.queue) < pauseAt })
}

// await releases the lock while it waits for a condition of the queue.
func (o *Outbox) await(ctx context.Context, met func() bool) error {
	for !o.Closed() && !met() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if o.changed == nil {
			o.changed = make(chan struct{})
		}
		changed := o.changed
		o.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		o.mu.Lock()
	}
	if o.Closed() {
		return net.ErrClosed
	}
	return nil
}

func (o *Outbox) notify() {
	if o.changed != nil {
		close(o.changed)
		o.changed = nil
	}
}

// Close drops what is queued, and ends any sink. It may be called more than once.
func (o *Outbox) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closeLocked()
}

func (o *Outbox) closeLocked() {
	if o.Closed() {
		return
	}
	o.closed.Store(true)
	o.queue = nil
	o.notify()
	if o.sink != nil {
		o.sink.End()
	}
}

// Closed reports whether the outbox takes no more messages.
func (o *Outbox) Closed() bool {
	return o.closed.Load()
}

package hub

import (
	"sync"
	"time"
)

const (
	// spectatorDelay gathers a burst of moves into one write for each spectator,
	// and is too short to be seen. A player's messages never wait.
	spectatorDelay = 50 * time.Millisecond

	maxBatch = behindAt / 2
)

// Sink is where a client's messages go, for [Client.Stream].
type Sink interface {
	// Send is called for one batch at a time, from a goroutine that lasts only
	// while there are messages. It may wait, and must not keep or change them.
	Send(messages [][]byte)

	// End says that the connection has ended, which the hub also does to make a
	// client start afresh. It must not wait, or call the client.
	End()
}

// stream is the part of an outbox that feeds a sink, under the outbox's lock.
type stream struct {
	sink    Sink
	sending bool
	sender  sync.WaitGroup
	delayed bool
	delay   *time.Timer
}

func (o *outbox) streamTo(sink Sink) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.sink = sink; o.isClosed() {
		sink.End()
	} else {
		o.sendNow()
	}
}

func (o *outbox) endStream() {
	if o.sink != nil {
		o.sink.End()
	}
}

func (o *outbox) sendNow() {
	if o.claim() {
		go o.send()
	}
}

func (o *outbox) sendSoon() {
	switch {
	case o.sending || o.delayed:
		return
	case o.delay == nil:
		o.delay = time.AfterFunc(spectatorDelay, o.sendDelayed)
	default:
		o.delay.Reset(spectatorDelay)
	}
	o.delayed = true
}

func (o *outbox) sendDelayed() {
	o.mu.Lock()
	o.delayed = false
	claimed := o.claim()
	o.mu.Unlock()
	if claimed {
		o.send()
	}
}

// claim reports whether its caller must call send.
func (o *outbox) claim() bool {
	if o.sending || len(o.queue) == 0 {
		return false
	}
	o.sending = true
	o.sender.Add(1)
	return true
}

func (o *outbox) send() {
	defer o.sender.Done()
	for batch := o.takeBatch(nil); len(batch) > 0; batch = o.takeBatch(batch[:0]) {
		o.sink.Send(batch)
	}
}

func (o *outbox) takeBatch(batch [][]byte) [][]byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(batch) < maxBatch && len(o.queue) > 0 {
		batch = append(batch, o.shift())
	}
	o.sending = len(batch) > 0
	return batch
}

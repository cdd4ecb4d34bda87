package delivery

// maxBatch is the most messages in one Send.
const maxBatch = 64

// Sink is the socket that an outbox streams to. None of its methods may wait, or call
// the outbox.
type Sink interface {
	// Send must not keep or change the messages. If the client cannot take them all
	// at once, it returns a function that waits until it has. There is no further
	// Send until then.
	Send(messages [][]byte) (finish func())

	// Ping asks the client for a sign of life.
	Ping()

	// End says that the outbox has been closed.
	End()
}

// stream is the part of an outbox that feeds a sink, under the outbox's lock.
type stream struct {
	sink      Sink
	writers   *WriterPool
	sending   bool    // a Send has yet to finish
	scheduled [2]bool // by priority
}

// Stream has a pool take every message to a sink.
func (o *Outbox) Stream(sink Sink, writers *WriterPool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sink, o.writers = sink, writers
	if o.Closed() {
		sink.End()
	} else {
		o.scheduleFlush(immediate)
	}
}

// Streams reports whether the outbox has a sink.
func (o *Outbox) Streams() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.sink != nil
}

// Ping pings the sink, if there is one.
func (o *Outbox) Ping() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.sink != nil && !o.Closed() {
		o.sink.Ping()
	}
}

func (o *Outbox) scheduleFlush(p priority) {
	if len(o.queue) > 0 && !o.sending && !o.scheduled[immediate] && !o.scheduled[p] {
		o.scheduled[p] = true
		o.writers.queues[p].add(o)
	}
}

// flush sends a batch, which it builds in the writer's scratch space.
func (o *Outbox) flush(p priority, batch [][]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.scheduled[p] = false
	if o.sending || len(o.queue) == 0 {
		return
	}
	for _, m := range o.queue[:min(len(o.queue), maxBatch)] {
		batch = append(batch, m.data)
	}
	o.drop(len(batch))
	finish := o.sink.Send(batch)
	if finish == nil {
		o.scheduleFlush(p)
		return
	}
	o.sending = true
	o.writers.running.Go(func() {
		finish()
		o.mu.Lock()
		defer o.mu.Unlock()
		o.sending = false
		o.scheduleFlush(p)
	})
}

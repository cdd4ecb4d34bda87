package hub

// maxBatch is the most messages in one Send.
const maxBatch = 64

// Sink is where a client's messages go, for [Client.Stream].
type Sink interface {
	// Send must not wait, or keep or change the messages. If the client cannot
	// take them all at once, it returns a function that waits until it has. There
	// is no further Send until then.
	Send(messages [][]byte) (finish func())

	// Ping asks the client for a sign of life, which goes to [Client.Heard]. It
	// must not wait, or call the client.
	Ping()

	// End says that the connection has ended, which the hub also does to make a
	// client start afresh. It must not wait, or call the client.
	End()
}

// stream is the part of an outbox that feeds a sink, under the outbox's lock.
type stream struct {
	sink     Sink
	couriers *couriers
	sending  bool
	queuedIn [2]bool // each of the couriers' lanes
}

func (o *outbox) streamTo(sink Sink, through *couriers) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.sink, o.couriers = sink, through; o.isClosed() {
		sink.End()
	} else {
		o.callCourier(prompt)
	}
}

func (o *outbox) callCourier(lane int) {
	if len(o.queue) > 0 && !o.sending && !o.queuedIn[prompt] && !o.queuedIn[lane] {
		o.queuedIn[lane] = true
		o.couriers.lanes[lane].add(o)
	}
}

// flush sends a batch, which it builds in the courier's scratch space.
func (o *outbox) flush(lane int, batch [][]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.queuedIn[lane] = false; o.sending || len(o.queue) == 0 {
		return
	}
	for _, m := range o.queue[:min(len(o.queue), maxBatch)] {
		batch = append(batch, m.data)
	}
	o.drop(len(batch))
	finish := o.sink.Send(batch)
	if o.sending = finish != nil; !o.sending {
		o.callCourier(lane)
		return
	}
	o.couriers.working.Go(func() {
		finish()
		o.mu.Lock()
		defer o.mu.Unlock()
		o.sending = false
		o.callCourier(lane)
	})
}

func (o *outbox) ping() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.sink != nil && !o.isClosed() {
		o.sink.Ping()
	}
}

func (o *outbox) streams() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.sink != nil
}

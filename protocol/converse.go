package protocol

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"
)

const (
	heartbeatInterval = 5 * time.Second // and how long a pong may take
	heartbeatJitter   = time.Second

	// A wall clock that jumps by more than sleepGap between two looks means that
	// the device slept, and that the socket cannot be trusted.
	sleepCheckInterval = 500 * time.Millisecond
	sleepGap           = 3 * time.Second

	// flushTime is how long Close waits for the answers to commands already sent.
	flushTime = time.Second
)

var (
	errSilent = errors.New("the server stopped answering")
	errSlept  = errors.New("this device was asleep")
)

// conversation is the life of one socket.
type conversation struct {
	*dialed
	ws       *websocket.Conn
	incoming chan Event
	outgoing chan Command
	heard    atomic.Bool // since the last heartbeat began
	unread   atomic.Bool // the caller is behind, so pongs are not being read
}

// converse returns why the socket ended, having closed it.
func (c *dialed) converse(caller context.Context, ws *socket) error {
	defer ws.CloseNow()
	v := &conversation{dialed: c, ws: ws.Conn, incoming: make(chan Event), outgoing: make(chan Command)}
	c.transcript.resume()
	c.transcript.hear(ws.welcome)
	group, ctx := errgroup.WithContext(context.WithoutCancel(caller))
	group.Go(func() error { return v.read(ctx) })
	group.Go(func() error { return v.write(ctx) })
	group.Go(func() error { return v.heartbeat(ctx) })
	group.Go(func() error { return watchForSleep(ctx) })
	group.Go(func() error { return v.relay(ctx, caller) })
	return group.Wait()
}

// relay moves commands and events through the transcript. It waits on neither
// the socket nor the caller alone, so that neither can hold up the other.
func (v *conversation) relay(ctx, caller context.Context) error {
	t := v.transcript
	for {
		var (
			toSocket chan<- Command
			toCaller chan<- Event
			incoming = v.incoming
			command  Command
			event    Event
		)
		if len(t.unsent) > 0 {
			toSocket, command = v.outgoing, t.unsent[0]
		}
		if len(t.undelivered) > 0 {
			toCaller, event, incoming = v.events, t.undelivered[0], nil
		}
		v.unread.Store(incoming == nil)

		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-caller.Done():
			v.flush(ctx)
			return caller.Err()
		case command := <-v.commandsIfRoom():
			t.add(command)
		case toSocket <- command:
			t.sent()
		case event := <-incoming:
			t.hear(event)
		case toCaller <- event:
			t.undelivered = t.undelivered[1:]
		case <-t.retry:
			t.retryNow()
		}
	}
}

// flush gives a command that was sent just before Close the chance to arrive.
func (v *conversation) flush(ctx context.Context) {
	t, timeUp := v.transcript, time.After(flushTime)
	for len(t.unanswered) > 0 {
		var toSocket chan<- Command
		var command Command
		if len(t.unsent) > 0 {
			toSocket, command = v.outgoing, t.unsent[0]
		}
		select {
		case toSocket <- command:
			t.sent()
		case event := <-v.incoming:
			t.hear(event)
		case <-timeUp:
			return
		case <-ctx.Done():
			return
		}
	}
}

func (v *conversation) read(ctx context.Context) error {
	for {
		_, data, err := v.ws.Read(ctx)
		if err != nil {
			return err
		}
		v.heard.Store(true)
		event, err := DecodeEvent(data)
		if err != nil {
			return err
		}
		if event == nil {
			continue
		}
		select {
		case v.incoming <- event:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (v *conversation) write(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case command := <-v.outgoing:
			data, err := EncodeCommand(command)
			if err == nil {
				err = v.ws.Write(ctx, websocket.MessageText, data)
			}
			if err != nil {
				return err
			}
		}
	}
}

// heartbeat finds out a socket that has died without closing.
func (v *conversation) heartbeat(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(heartbeatInterval - rand.N(heartbeatJitter)):
		}
		v.heard.Store(false)
		patience, cancel := context.WithTimeout(ctx, heartbeatInterval)
		err := v.ws.Ping(patience)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) && !v.heard.Load() && !v.unread.Load() {
			return errSilent
		}
	}
}

func watchForSleep(ctx context.Context) error {
	for {
		before := time.Now().Round(0) // the monotonic clock stops during sleep
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(sleepCheckInterval):
		}
		if time.Now().Round(0).Sub(before) > sleepGap {
			return errSlept
		}
	}
}

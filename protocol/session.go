package protocol

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	heartbeatInterval = 5 * time.Second // and how long a pong may take
	heartbeatJitter   = time.Second

	// A wall clock that jumps by more than sleepGap between two checks means that
	// the device slept, and that the socket cannot be trusted.
	sleepCheckInterval = 500 * time.Millisecond
	sleepGap           = 3 * time.Second

	// flushTimeout is how long Close waits for the answers to commands already sent.
	flushTimeout = time.Second
)

var (
	errSilent = errors.New("the server stopped answering")
	errSlept  = errors.New("this device was asleep")
)

// socketSession is the state of one socket, from its welcome until it fails.
type socketSession struct {
	*reconnectingConn
	ws       *websocket.Conn
	incoming chan Event
	outgoing chan Command
	received atomic.Bool // since the last heartbeat began
	unread   atomic.Bool // the caller is behind, so pongs are not being read
}

// runSession returns why the socket ended, having closed it.
func (c *reconnectingConn) runSession(caller context.Context, ws *socket) error {
	defer ws.CloseNow()
	s := &socketSession{reconnectingConn: c, ws: ws.Conn, incoming: make(chan Event), outgoing: make(chan Command)}
	c.resend.resume()
	c.resend.handleEvent(ws.welcome)
	group, ctx := errgroup.WithContext(context.WithoutCancel(caller))
	group.Go(func() error { return s.read(ctx) })
	group.Go(func() error { return s.write(ctx) })
	group.Go(func() error { return s.heartbeat(ctx) })
	group.Go(func() error { return watchForSleep(ctx) })
	group.Go(func() error { return s.relay(ctx, caller) })
	return group.Wait()
}

// relay moves commands and events through the resendState. It waits on neither
// the socket nor the caller alone, so that neither can hold up the other.
func (s *socketSession) relay(ctx, caller context.Context) error {
	r := s.resend
	for {
		toSocket, command := s.nextToSend()
		incoming := s.incoming
		var toCaller chan<- Event
		var event Event
		if len(r.undelivered) > 0 {
			toCaller, event, incoming = s.events, r.undelivered[0], nil
		}
		s.unread.Store(incoming == nil)

		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-caller.Done():
			s.flush(ctx)
			return caller.Err()
		case command := <-s.commandsIfRoom():
			r.add(command)
		case toSocket <- command:
			r.sent()
		case event := <-incoming:
			r.handleEvent(event)
		case toCaller <- event:
			r.undelivered = r.undelivered[1:]
		case <-r.retry:
			r.retryNow()
		}
	}
}

// nextToSend returns a nil channel if no command waits.
func (s *socketSession) nextToSend() (chan<- Command, Command) {
	if len(s.resend.unsent) == 0 {
		return nil, nil
	}
	return s.outgoing, s.resend.unsent[0]
}

// flush gives a command that was sent just before Close the chance to arrive.
func (s *socketSession) flush(ctx context.Context) {
	r, timeUp := s.resend, time.After(flushTimeout)
	for len(r.unanswered) > 0 {
		toSocket, command := s.nextToSend()
		select {
		case toSocket <- command:
			r.sent()
		case event := <-s.incoming:
			r.handleEvent(event)
		case <-timeUp:
			return
		case <-ctx.Done():
			return
		}
	}
}

func (s *socketSession) read(ctx context.Context) error {
	for {
		_, data, err := s.ws.Read(ctx)
		if err != nil {
			return err
		}
		s.received.Store(true)
		event, err := DecodeEvent(data)
		if err != nil {
			return err
		}
		if event == nil {
			continue
		}
		select {
		case s.incoming <- event:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *socketSession) write(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case command := <-s.outgoing:
			data, err := EncodeCommand(command)
			if err == nil {
				err = s.ws.Write(ctx, websocket.MessageText, data)
			}
			if err != nil {
				return err
			}
		}
	}
}

// heartbeat detects a socket that has died without closing.
func (s *socketSession) heartbeat(ctx context.Context) error {
	for wait.Sleep(ctx, heartbeatInterval-rand.N(heartbeatJitter)) {
		s.received.Store(false)
		pingCtx, cancel := context.WithTimeout(ctx, heartbeatInterval)
		err := s.ws.Ping(pingCtx)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) && !s.received.Load() && !s.unread.Load() {
			return errSilent
		}
	}
	return ctx.Err()
}

func watchForSleep(ctx context.Context) error {
	for {
		before := time.Now().Round(0) // the monotonic clock stops during sleep
		if !wait.Sleep(ctx, sleepCheckInterval) {
			return ctx.Err()
		}
		if time.Now().Round(0).Sub(before) > sleepGap {
			return errSlept
		}
	}
}

package protocol

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	firstBackOff     = 250 * time.Millisecond
	maxBackOff       = 5 * time.Second
	handshakeTimeout = 10 * time.Second
	maxEventBytes    = 1 << 20

	// Past these, Send waits and the socket is not read.
	maxUnanswered = 1024
	maxUnreceived = 64
)

// DialOptions are the settings of [Dial]. The zero value is a spectator's.
type DialOptions struct {
	// Token is the player's, from POST /v1/players.
	Token string

	// Exclusive replaces any older Conn of the player that also set it, which then
	// fails with [ErrReplaced]. One that reconnects keeps its age.
	Exclusive bool

	// Ladder, if set, keeps a bot on the server's ladder while it is connected.
	Ladder *Ladder

	// HTTPClient makes the connections. If nil, it is [http.DefaultClient].
	HTTPClient *http.Client

	// OnDisconnect, if set, is told each time that the connection is lost. It is
	// called from another goroutine, and must not call Close.
	OnDisconnect func(cause error)
}

// Dial connects to the server at an address such as "http://localhost:8080".
// ctx covers only this first connection. If the server refuses it, the error is
// an [*Error].
//
// Whenever the connection is lost, the Conn makes another, with jittered
// back-off. It then follows its games again, and any rematch that it missed, and
// sends again each command that had no answer. The caller sees a new [Welcome]
// and a fresh [State] of each game. Seeks end with the old connection. A [Seek] or
// [Chat] that had no answer gets [Unavailable]. A [Create] without a Key is
// given one.
//
// Receive fails by itself only if the server stops knowing the token, bans
// its player or has no ladder for it, or with [ErrReplaced].
func Dial(ctx context.Context, server string, options DialOptions) (Conn, error) {
	address, err := routeURL(server, "/v1/ws")
	if err != nil {
		return nil, err
	}
	c := &reconnectingConn{
		address:  address.String(),
		options:  options,
		commands: make(chan Command),
		events:   make(chan Event, maxUnreceived),
		done:     make(chan struct{}),
		resend:   newResendState(),
	}
	ws, err := c.connect(ctx)
	if err != nil {
		return nil, err
	}
	ctx, c.stop = context.WithCancelCause(context.WithoutCancel(ctx))
	go func() {
		defer close(c.done)
		c.err = c.run(ctx, ws)
	}()
	return c, nil
}

// routeURL returns a route of the server whose address, or whose socket's, is given.
func routeURL(server, route string) (*url.URL, error) {
	u, err := url.Parse(server)
	if err != nil || u.Host == "" {
		return nil, fmt.Errorf("%q is not a server's address, such as http://localhost:8080", server)
	}
	u.Path = strings.TrimSuffix(strings.TrimSuffix(u.Path, "/"), "/v1/ws") + route
	return u, nil
}

// reconnectingConn is the Conn that Dial returns.
type reconnectingConn struct {
	address  string
	options  DialOptions
	commands chan Command
	events   chan Event
	stop     context.CancelCauseFunc
	done     chan struct{}
	err      error // set before done is closed

	// These are owned by run.
	resend *resendState
	since  string // the server's ExclusiveHeader
}

func (c *reconnectingConn) Send(ctx context.Context, command Command) error {
	// Copy the command, since its ref is changed and it is kept for resending.
	data, err := EncodeCommand(command)
	if err != nil {
		return err
	}
	if len(data) > MaxCommandBytes-addedBytes {
		return BadRequest.Errorf("A command can be at most %d bytes, not %d.", MaxCommandBytes-addedBytes, len(data))
	}
	name, _ := command.header()
	command = commandTypes[name]()
	if err := json.Unmarshal(data, command); err != nil {
		return err
	}

	select {
	case c.commands <- command:
		return nil
	case <-c.done:
		return c.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *reconnectingConn) Receive(ctx context.Context) (Event, error) {
	select {
	case <-c.done:
		return nil, c.err
	default:
	}
	select {
	case event := <-c.events:
		return event, nil
	case <-c.done:
		return nil, c.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *reconnectingConn) Close() error {
	c.stop(net.ErrClosed)
	<-c.done
	return nil
}

func (c *reconnectingConn) run(ctx context.Context, ws *socket) (err error) {
	for backOff := firstBackOff; ; {
		began := time.Now()
		cause := c.runSession(ctx, ws)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if websocket.CloseStatus(cause) == CloseReplaced {
			return ErrReplaced
		}
		if c.options.OnDisconnect != nil {
			c.options.OnDisconnect(cause)
		}
		if time.Since(began) > maxBackOff {
			backOff = firstBackOff
		}
		ws, backOff, err = c.reconnect(ctx, backOff)
		if err != nil {
			return err
		}
	}
}

// reconnect waits a random part of the back-off before each try, so that the
// clients of a server that restarts do not come back together. Commands are
// still taken meanwhile.
func (c *reconnectingConn) reconnect(ctx context.Context, backOff time.Duration) (*socket, time.Duration, error) {
	type result struct {
		ws  *socket
		err error
	}
	tried := make(chan result, 1)
	go func() {
		for wait.Sleep(ctx, rand.N(backOff)) {
			backOff = min(2*backOff, maxBackOff)
			ws, err := c.connect(ctx)
			if refusal, ok := errors.AsType[*Error](err); err == nil || errors.Is(err, ErrReplaced) || ok && (refusal.Code == Unauthorized || refusal.Code == NotAllowed) {
				tried <- result{ws, err}
				return
			}
		}
		tried <- result{err: context.Cause(ctx)}
	}()
	for {
		select {
		case r := <-tried:
			return r.ws, backOff, r.err
		case command := <-c.commandsIfRoom():
			c.resend.add(command)
		}
	}
}

func (c *reconnectingConn) commandsIfRoom() <-chan Command {
	if len(c.resend.unanswered) >= maxUnanswered {
		return nil
	}
	return c.commands
}

// socket is a WebSocket that has received its Welcome. Commands go out on no other,
// so the caller gets a Welcome from each socket that could have carried one.
type socket struct {
	*websocket.Conn
	welcome *Welcome
}

func awaitWelcome(ctx context.Context, ws *websocket.Conn) (*socket, error) {
	ws.SetReadLimit(maxEventBytes)
	_, data, err := ws.Read(ctx)
	if err == nil {
		event, _ := DecodeEvent(data)
		if welcome, ok := event.(*Welcome); ok {
			return &socket{ws, welcome}, nil
		}
		err = errors.New("its first message is something else")
	}
	_ = ws.CloseNow()
	if websocket.CloseStatus(err) == CloseReplaced {
		return nil, ErrReplaced
	}
	return nil, fmt.Errorf("the server sent no welcome: %w", err)
}

func (c *reconnectingConn) connect(ctx context.Context) (*socket, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	header := http.Header{}
	if c.options.Token != "" {
		header.Set("Authorization", "Bearer "+c.options.Token)
	}
	if c.options.Exclusive {
		header.Set(ExclusiveHeader, cmp.Or(c.since, ExclusiveNew))
	}
	if c.options.Ladder != nil {
		c.options.Ladder.addTo(header)
	}
	ws, response, err := websocket.Dial(ctx, c.address, &websocket.DialOptions{
		HTTPClient: cmp.Or(c.options.HTTPClient, http.DefaultClient), HTTPHeader: header,
	})
	if err == nil {
		c.since = response.Header.Get(ExclusiveHeader)
		return awaitWelcome(ctx, ws)
	}
	if response == nil {
		return nil, err
	}
	var refusal Error
	err = json.NewDecoder(cmp.Or[io.ReadCloser](response.Body, http.NoBody)).Decode(&refusal)
	if err == nil && refusal.Code != "" {
		return nil, &refusal
	}
	return nil, fmt.Errorf("%s answered %s; give the address of a server's lobby", c.address, response.Status)
}

const (
	// ExclusiveHeader in a socket's handshake asks to be the player's only such
	// connection. It is ExclusiveNew at first, and later the value in the server's answer.
	ExclusiveHeader = "Tictactoe-Exclusive"

	// ExclusiveNew is the ExclusiveHeader of a program's first connection.
	ExclusiveNew = "new"

	// CloseReplaced is the close code of an exclusive connection that a newer has replaced.
	CloseReplaced = 4409
)

// ErrReplaced ends a [Conn] that was dialled as Exclusive, once a newer one has been.
var ErrReplaced = errors.New("a newer program has connected as the same player")

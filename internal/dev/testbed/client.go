package testbed

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Client is a bare WebSocket that keeps all that it is sent. It fails the test
// if an event is not as described, a seq goes back, a turn skips a number, or a
// ref is answered twice.
type Client struct {
	Identity
	Welcome *protocol.Welcome
	Socket  *websocket.Conn

	t    testing.TB
	done chan struct{}

	mu      sync.Mutex
	changed chan struct{} // closed, and replaced, with each change below
	frames  []string
	events  []protocol.Event
	games   map[string]*protocol.State
	answers map[string]protocol.Event
	ended   error
	lastRef int
}

// Socket opens a WebSocket that nothing reads, or returns the refusing status.
func (s *Site) Socket(headers ...string) (ws *websocket.Conn, status int) {
	s.t.Helper()
	ws, response, err := websocket.Dial(context.Background(), s.URL+"/v1/ws",
		&websocket.DialOptions{HTTPClient: s.HTTP, HTTPHeader: headerOf(headers)})
	if response == nil {
		s.t.Fatal(err)
		return nil, 0
	}
	if ws != nil {
		ws.SetReadLimit(1 << 20)
		s.t.Cleanup(func() { _ = ws.CloseNow() })
	}
	return ws, response.StatusCode
}

// Connect opens a client, and waits for its welcome.
func (s *Site) Connect(id Identity) *Client {
	s.t.Helper()
	ws, status := s.Socket(id.Header())
	if ws == nil {
		s.t.Fatalf("the socket was refused with %d", status)
	}
	return Listen(s.t, ws, id)
}

// Listen begins to read a WebSocket, and waits for its welcome.
func Listen(t testing.TB, ws *websocket.Conn, id Identity) *Client {
	t.Helper()
	c := &Client{
		Identity: id, Socket: ws, t: t, done: make(chan struct{}), changed: make(chan struct{}),
		games: map[string]*protocol.State{}, answers: map[string]protocol.Event{},
	}
	go c.read()
	t.Cleanup(c.Close)
	c.Welcome = Nth[*protocol.Welcome](c, 0)
	return c
}

// Close drops the connection.
func (c *Client) Close() {
	_ = c.Socket.CloseNow()
	<-c.done
}

func (c *Client) read() {
	defer close(c.done)
	for c.ended == nil {
		_, data, err := c.Socket.Read(context.Background())
		c.mu.Lock()
		if c.ended = err; err == nil {
			if err := c.take(data); err != nil {
				c.t.Errorf("%s was sent %s: %v", c.Player.Name, data, err)
			}
		}
		close(c.changed)
		c.changed = make(chan struct{})
		c.mu.Unlock()
	}
}

func (c *Client) take(data []byte) error {
	event, err := protocol.DecodeEvent(data)
	if err != nil {
		return err
	}
	c.frames, c.events = append(c.frames, string(data)), append(c.events, event)
	switch e := event.(type) {
	case *protocol.State:
		if known := c.games[e.Game]; known != nil && e.Seq < known.Seq {
			return fmt.Errorf("seq went back from %d", known.Seq)
		}
		c.games[e.Game] = e
	case *protocol.Turn:
		known := c.games[e.Game]
		if known == nil || e.Seq != known.Seq+1 {
			return fmt.Errorf("the turn does not follow %+v", known)
		}
		c.games[e.Game] = after(*known, e)
	case *protocol.OK:
		err = c.answered(e.Ref, e)
	case *protocol.Error:
		err = c.answered(e.Ref, e)
	case *protocol.Pong:
		err = c.answered(e.Ref, e)
	}
	if err != nil {
		return err
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(string(data), `{"type":"`), `"`)
	return CheckMessage(strings.Replace(name, "chat", "chatLine", 1), data)
}

func after(state protocol.State, turn *protocol.Turn) *protocol.State {
	state.Board = slices.Clone(state.Board)
	state.Board[turn.Y] = slices.Clone(state.Board[turn.Y])
	state.Board[turn.Y][turn.X] = turn.Mark.String()
	state.Moves = slices.Concat(state.Moves, []rules.Cell{{X: turn.X, Y: turn.Y}})
	state.Seq, state.Turn, state.Offers = turn.Seq, turn.Turn, []protocol.OpenOffer{}
	state.TimeLeftMs, state.GraceMs, state.ClockRuns, state.FirstMoveMs = turn.TimeLeftMs, turn.GraceMs, turn.ClockRuns, turn.FirstMoveMs
	return &state
}

func (c *Client) answered(ref string, answer protocol.Event) error {
	if c.answers[ref] != nil && ref != "" {
		return fmt.Errorf("ref %q was answered before", ref)
	}
	c.answers[ref] = answer
	return nil
}

// wait returns once holds does, which it calls with the lock held.
func (c *Client) wait(what string, holds func() bool) {
	c.t.Helper()
	timeUp := time.After(Timeout)
	for {
		c.mu.Lock()
		ok, changed, ended, last := holds(), c.changed, c.ended, c.frames[max(0, len(c.frames)-3):]
		c.mu.Unlock()
		if ok {
			return
		}
		if ended != nil {
			c.t.Fatalf("%s waited for %s, but the connection ended: %v", c.Player.Name, what, ended)
		}
		select {
		case <-changed:
		case <-timeUp:
			c.t.Fatalf("%s waited in vain for %s; the last events were %s", c.Player.Name, what, last)
		}
	}
}

// Write sends a message as it is.
func (c *Client) Write(message string) {
	c.t.Helper()
	if err := c.Socket.Write(context.Background(), websocket.MessageText, []byte(message)); err != nil {
		c.t.Fatal(err)
	}
}

// Begin sends a command with a new ref, and returns what waits for its answer.
// game and fields, such as `"x":1,"y":2`, may be empty.
func (c *Client) Begin(name, game, fields string) (answer func() protocol.Event) {
	c.t.Helper()
	c.mu.Lock()
	c.lastRef++
	ref := fmt.Sprint("r", c.lastRef)
	c.mu.Unlock()

	message := fmt.Sprintf(`{"type":%q,"ref":%q`, name, ref)
	if game != "" {
		message += fmt.Sprintf(`,"game":%q`, game)
	}
	if fields != "" {
		message += "," + fields
	}
	message += "}"
	c.Write(message)
	return func() (answer protocol.Event) {
		c.t.Helper()
		c.wait("the answer to "+message, func() bool { answer = c.answers[ref]; return answer != nil })
		if _, refused := answer.(*protocol.Error); !refused {
			if err := CheckMessage(name, []byte(message)); err != nil {
				c.t.Errorf("%s was accepted, but is not as described: %v", message, err)
			}
		}
		return answer
	}
}

// Do sends a command that must succeed, and returns any game that it started.
func (c *Client) Do(name, game, fields string) (started string) {
	c.t.Helper()
	switch answer := c.Begin(name, game, fields)().(type) {
	case *protocol.Error:
		c.t.Fatalf("%s %s was refused: %s: %v", name, fields, answer.Code, answer)
	case *protocol.OK:
		return answer.Game
	}
	return ""
}

// Refused sends a command that must be refused with the code.
func (c *Client) Refused(code protocol.Code, name, game, fields string) protocol.Error {
	c.t.Helper()
	answer := c.Begin(name, game, fields)()
	if refusal, ok := answer.(*protocol.Error); ok && refusal.Code == code {
		return *refusal
	}
	c.t.Fatalf("%s %s got %#v, want %s", name, fields, answer, code)
	return protocol.Error{}
}

// Create starts a game and returns its id.
func (c *Client) Create(fields string) string {
	c.t.Helper()
	return c.Do("create", "", fields)
}

// At returns the fields of a move on the board that the client last saw.
func (c *Client) At(game string, x, y int) string {
	c.t.Helper()
	return fmt.Sprintf(`"seq":%d,"x":%d,"y":%d`, c.Await(game, 1).Seq, x, y)
}

// Move waits for the client's turn, and makes a move that must succeed.
func (c *Client) Move(game string, x, y int) {
	c.t.Helper()
	c.AwaitState(game, "its turn", func(s *protocol.State) bool {
		return s.Status == protocol.Play && s.Players.Of(s.Turn).ID == c.Player.ID
	})
	c.Do("move", game, c.At(game, x, y))
}

// Await returns the client's picture of a game, once that has reached seq.
func (c *Client) Await(game string, seq int) *protocol.State {
	c.t.Helper()
	return c.AwaitState(game, fmt.Sprint("seq ", seq), func(s *protocol.State) bool { return s.Seq >= seq })
}

// AwaitState returns the client's picture of a game, once holds is true of it.
func (c *Client) AwaitState(game, what string, holds func(*protocol.State) bool) (state *protocol.State) {
	c.t.Helper()
	c.wait(what, func() bool { state = c.games[game]; return state != nil && holds(state) })
	return state
}

// AwaitPresence waits until the last presence of a game is this one.
func (c *Client) AwaitPresence(game string, x, o bool, spectators int) {
	c.t.Helper()
	want := protocol.Presence{Game: game, Online: protocol.Sides[bool]{X: x, O: o}, Spectators: spectators}
	c.wait(fmt.Sprintf("%+v", want), func() bool {
		for _, event := range slices.Backward(c.events) {
			if p, ok := event.(*protocol.Presence); ok && p.Game == game {
				return *p == want
			}
		}
		return false
	})
}

// AwaitEnd returns why the connection ended, once it has.
func (c *Client) AwaitEnd() error {
	c.t.Helper()
	c.wait("the end of the connection", func() bool { return c.ended != nil })
	return c.ended
}

// Frames returns every message so far, as it came.
func (c *Client) Frames() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.frames)
}

// All returns the events of one type that have come so far.
func All[E protocol.Event](c *Client) []E {
	c.mu.Lock()
	defer c.mu.Unlock()
	return ofType[E](c.events)
}

// Nth waits for an event of one type, counted from 0.
func Nth[E protocol.Event](c *Client, n int) E {
	c.t.Helper()
	var found []E
	c.wait(fmt.Sprintf("%T number %d", found, n), func() bool { found = ofType[E](c.events); return len(found) > n })
	return found[n]
}

func ofType[E protocol.Event](events []protocol.Event) (found []E) {
	for _, event := range events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

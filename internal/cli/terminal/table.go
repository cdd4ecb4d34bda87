package terminal

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// table is a terminal's place at a game on a server. One goroutine owns it: the
// events in events.go and the lines in input.go are handled in turn.
type table struct {
	screen  *Screen
	address remote.Address
	player  *remote.Player   // nil if nothing is kept
	start   protocol.Command // what started it, or nil if it was joined or watched
	request string           // what to note the game under, or ""
	conn    protocol.Conn

	me         string          // the player's id, or "" for a spectator
	known      []string        // the player's unfinished games, as of the last welcome
	state      *protocol.State // with every turn applied; nil until the first
	board      rules.Game
	attendance attendance
	offline    bool
	resuming   bool // the next state is the first on a new connection
	seeking    bool
	noChat     bool

	pending  protocol.Command // sent, and not yet answered
	retry    <-chan time.Time // when to send it again
	patience <-chan time.Time // when to stop waiting for the server
	ahead    []string         // lines that wait for their prompts
	ended    bool             // the input has
}

// run returns errLeft when there is nothing more to do.
func (t *table) run(ctx context.Context, token string, first protocol.Command) (err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	lost := make(chan error, 1)
	t.conn, err = protocol.Dial(ctx, t.address.Server, protocol.DialOptions{Token: token, OnDisconnect: func(cause error) {
		select {
		case lost <- cause:
		default:
		}
	}})
	if err != nil {
		return err
	}
	defer t.conn.Close()
	defer t.farewell()
	events := make(chan protocol.Event)
	go func() { cancel(receiveAll(ctx, t.conn, events)) }()

	for err = t.send(ctx, first); err == nil; {
		if err = t.useInput(ctx); err != nil {
			break
		}
		select {
		case event := <-events:
			if _, welcome := event.(*protocol.Welcome); welcome && len(lost) > 0 {
				t.disconnected(<-lost) // it came first
			}
			err = t.hear(ctx, event)
		case line, ok := <-t.input():
			t.take(line, ok)
		case cause := <-lost:
			t.disconnected(cause)
		case <-t.retry:
			err = t.send(ctx, t.pending)
		case <-t.attendance.review:
			t.reviewPresence()
		case <-t.outOfPatience():
			err = t.unanswered()
		case <-t.lastWord():
			err = errLeft
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	if isUnauthorized(err) {
		t.state = nil // the game does not wait for this terminal
		return errors.New("this device was signed out, or the server no longer knows you")
	}
	return err
}

func receiveAll(ctx context.Context, conn protocol.Conn, events chan<- protocol.Event) error {
	for {
		event, err := conn.Receive(ctx)
		if err != nil {
			return err
		}
		select {
		case events <- event:
		case <-ctx.Done():
		}
	}
}

// send has one command under way at a time, so any answer is to that one.
func (t *table) send(ctx context.Context, command protocol.Command) error {
	if _, seek := command.(*protocol.Seek); seek && !t.seeking {
		t.seeking = true
		t.screen.say("Looking for an opponent…")
	}
	t.pending, t.retry = command, nil
	return t.conn.Send(ctx, protocol.WithRef(command, "terminal"))
}

func (t *table) disconnected(cause error) {
	t.offline = true
	words := strings.Split(cause.Error(), ": ")
	t.screen.say("The connection was lost (%s). Catching up…", words[len(words)-1])
}

// side returns the player's mark, the one on turn if they have both, or Empty.
func (t *table) side() rules.Mark {
	for _, side := range []rules.Mark{t.state.Turn, rules.X, rules.O} {
		if player := t.state.Players.Of(side); side != rules.Empty && player != nil && player.ID == t.me {
			return side
		}
	}
	return rules.Empty
}

func (t *table) name(side rules.Mark) string {
	if player := t.state.Players.Of(side); player != nil {
		return player.Name
	}
	return side.String()
}

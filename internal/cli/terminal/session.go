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

// session is a terminal's connection to a game on a server. One goroutine owns it,
// and handles events and lines of input in turn.
type session struct {
	view
	login *login
	start protocol.Command // what started the game, or nil if it was joined or watched
	conn  protocol.Conn

	// otherCommand, if set, returns what a line that is not about the game asks for, or nil.
	otherCommand func(line string) func(context.Context)

	known    []string // the player's unfinished games, as of the last welcome
	offline  bool
	resuming bool // the next state is the first on a new connection
	seeking  bool
	lastChat string // the id of the last line shown

	pending protocol.Command // sent, and not yet answered
	retry   <-chan time.Time // when to send it again
	timeout <-chan time.Time // when to stop waiting for the server
}

// run returns errLeft when there is nothing more to do.
func (s *session) run(ctx context.Context, token string, first protocol.Command) (err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	lost := make(chan error, 1)
	s.conn, err = protocol.Dial(ctx, s.login.address.Server, protocol.DialOptions{Token: token, OnDisconnect: func(cause error) {
		select {
		case lost <- cause:
		default:
		}
	}})
	if err != nil {
		return err
	}
	defer s.conn.Close()
	defer s.sayHowToReturn()
	events := make(chan protocol.Event)
	go func() { cancel(receiveAll(ctx, s.conn, events)) }()

	input := &prompter{s, &s.screen.input}
	err = s.send(ctx, first)
	for err == nil {
		err = input.useInput(ctx)
		if err != nil {
			break
		}
		select {
		case event := <-events:
			if _, welcome := event.(*protocol.Welcome); welcome && len(lost) > 0 {
				s.disconnected(<-lost) // report the loss before the reconnection
			}
			err = s.handleEvent(ctx, event)
		case line, ok := <-input.nextLine():
			s.screen.queueLine(line, ok)
		case cause := <-lost:
			s.disconnected(cause)
		case <-s.retry:
			err = s.send(ctx, s.pending)
		case <-s.presence.review:
			s.reviewPresence()
		case <-input.serverTimer():
			err = s.unanswered()
		case <-input.replyTimer():
			err = errLeft
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	if remote.CodeOf(err) == protocol.Unauthorized {
		s.state = nil // so that no command to return to it is printed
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
func (s *session) send(ctx context.Context, command protocol.Command) error {
	if _, seek := command.(*protocol.Seek); seek && !s.seeking {
		s.seeking = true
		s.screen.say("Looking for an opponent…")
	}
	s.pending, s.retry = command, nil
	return s.conn.Send(ctx, protocol.WithRef(command, "terminal"))
}

func (s *session) disconnected(cause error) {
	s.offline = true
	words := strings.Split(cause.Error(), ": ")
	s.screen.say("The connection was lost (%s). Catching up…", words[len(words)-1])
}

func (s *session) sayHowToReturn() {
	s.screen.endPrompt()
	if s.state != nil && !s.state.Status.Over() && s.side() != rules.Empty && s.login.address.Tournament == "" {
		s.screen.say("The game waits for you: tictactoe play %s", s.login.address.GameURL(s.state.Game))
	}
}

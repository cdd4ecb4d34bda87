package terminal

import (
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// How long a script whose input has ended waits.
const (
	replyTimeout  = 2 * time.Second  // for a bot's reply
	serverTimeout = 10 * time.Second // for a server that is down or cannot save
)

// replyTimer fires a short time after a script's last command is answered. It never
// fires while a game between two bots is being watched.
func (p *prompter) replyTimer() <-chan time.Time {
	watching := p.state != nil && p.state.Status == protocol.Play && p.side() == rules.Empty
	if !p.ended || len(p.ahead) > 0 || p.pending != nil || watching {
		return nil
	}
	return time.After(replyTimeout)
}

// serverTimer fires when the input has ended and the server has not answered in
// time. Retries and refusals do not restart it.
func (p *prompter) serverTimer() <-chan time.Time {
	switch {
	case !p.ended || p.pending == nil && !p.offline:
		p.timeout = nil
	case p.timeout == nil:
		p.timeout = time.After(serverTimeout)
	}
	return p.timeout
}

// unanswered is the error for leaving while the server does not answer.
func (s *session) unanswered() error {
	what := "request"
	switch s.pending.(type) {
	case nil:
		return errors.New("the server does not answer, so you have left the game")
	case *protocol.Move:
		what = "move"
	case *protocol.Resign:
		what = "forfeit"
	}
	return errors.New("the server does not answer, so your " + what + " was not sent, or was not confirmed")
}

package terminal

import (
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// How long a script whose input has ended waits.
const (
	lastWordTime = 2 * time.Second  // for a bot's reply
	patienceTime = 10 * time.Second // for a server that is down or cannot save
)

// lastWord fires when a script has run out, and so has the wait for a reply. It
// lets a game between two bots be seen to its end.
func (t *table) lastWord() <-chan time.Time {
	watching := t.state != nil && t.state.Status == protocol.Play && t.side() == rules.Empty
	if !t.ended || len(t.ahead) > 0 || t.pending != nil || watching {
		return nil
	}
	return time.After(lastWordTime)
}

// outOfPatience fires when the input has ended and the server holds things up.
// Tries and refusals do not put it off.
func (t *table) outOfPatience() <-chan time.Time {
	switch {
	case !t.ended || t.pending == nil && !t.offline:
		t.patience = nil
	case t.patience == nil:
		t.patience = time.After(patienceTime)
	}
	return t.patience
}

// unanswered is the error for leaving while the server holds things up.
func (t *table) unanswered() error {
	what := "request"
	switch t.pending.(type) {
	case nil:
		return errors.New("the server does not answer, so you have left the game")
	case *protocol.Move:
		what = "move"
	case *protocol.Resign:
		what = "forfeit"
	}
	return errors.New("the server does not answer, so your " + what + " was not sent, or was not confirmed")
}

func (t *table) farewell() {
	t.screen.endPrompt()
	if t.state != nil && !t.state.Status.Over() && t.side() != rules.Empty {
		t.screen.say("The game waits for you: tictactoe play %s", t.address.GameURL(t.state.Game))
	}
}

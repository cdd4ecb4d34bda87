package terminal

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// input returns where the next line comes from, or nil if none is wanted yet.
func (t *table) input() <-chan string {
	if t.me == "" || t.ended || len(t.ahead) > 0 {
		return nil
	}
	return t.screen.lines()
}

func (t *table) take(line string, ok bool) {
	if t.ended = !ok; ok {
		t.ahead = append(t.ahead, line)
		if t.screen.typed {
			t.screen.answered()
		}
	}
}

// lastWord fires when a script has run out, and so has the wait for a reply. It
// lets a game between two bots be seen to its end.
func (t *table) lastWord() <-chan time.Time {
	if !t.ended || t.pending != nil || t.state != nil && t.state.Status == protocol.Play && t.side() == rules.Empty {
		return nil
	}
	return time.After(lastWordTime)
}

// useInput acts on the line that has been read if its time has come, and shows
// the prompt for the next.
func (t *table) useInput(ctx context.Context) error {
	if t.ended && t.screen.typed {
		return errLeft
	}
	if t.pending != nil {
		return nil
	}
	question, answer := t.question()
	if question != "" && (len(t.ahead) == 0 || !t.screen.typed) {
		t.screen.showPrompt(question)
	}
	switch {
	case len(t.ahead) == 0 && t.ended && question != "":
		return errLeft
	case len(t.ahead) == 0:
		return nil
	case question == "" && !t.screen.typed && (!isForfeit(t.ahead[0]) || t.state == nil || t.state.Status != protocol.Play):
		return nil // a script is ahead of the game
	}
	line := t.ahead[0]
	t.ahead = nil
	t.screen.answered()
	if err := answer(ctx, line); err != nil {
		return err
	}
	return t.useInput(ctx)
}

// question returns what the player is being asked, if anything, and what to do
// with a line.
func (t *table) question() (string, func(context.Context, string) error) {
	switch {
	case t.state == nil || t.me == "":
		return "", t.interrupt
	case t.state.Status.Over() && !t.offered(t.side()) && t.state.Rematch == "":
		return playAgain, t.answerAgain
	case t.state.Status == protocol.Play && t.state.Turn == t.side():
		return movePrompt(t.name(t.side()), t.side()), t.answerMove
	default:
		return "", t.interrupt
	}
}

func (t *table) offered(by rules.Mark) bool {
	return slices.Contains(t.state.Offers, protocol.OpenOffer{What: protocol.ProposeRematch, By: by})
}

// interrupt takes a line that nothing asked for.
func (t *table) interrupt(ctx context.Context, line string) error {
	switch {
	case !isForfeit(line):
		t.screen.say(`It is not your move. Enter "forfeit" to give up, or press Ctrl-C to leave.`)
		return nil
	case t.state == nil || t.state.Status.Over() || t.side() == rules.Empty:
		return errLeft
	default:
		return t.send(ctx, &protocol.Resign{Game: t.state.Game})
	}
}

func (t *table) answerMove(ctx context.Context, line string) error {
	if isForfeit(line) {
		return t.interrupt(ctx, line)
	}
	move, complaint := readMove(t.board, line)
	if complaint != "" {
		t.screen.say("%s", complaint)
		return nil
	}
	if t.offline {
		t.screen.say("Your move will be sent when the connection is back.")
	}
	return t.send(ctx, &protocol.Move{Game: t.state.Game, Seq: t.state.Seq, X: move.X, Y: move.Y})
}

func (t *table) answerAgain(ctx context.Context, line string) error {
	switch yes, understood := readYesOrNo(line); {
	case !understood:
		t.screen.say(yesOrNo)
		return nil
	case yes && t.side() == rules.Empty: // the game was between two bots
		t.state = nil
		return t.send(ctx, t.start)
	case yes:
		return t.send(ctx, &protocol.Offer{Game: t.state.Game, Seq: t.state.Seq, What: protocol.ProposeRematch})
	case t.offered(t.side().Other()):
		if err := t.send(ctx, &protocol.Decline{Game: t.state.Game, What: protocol.ProposeRematch}); err != nil {
			return err
		}
	}
	return errLeft
}

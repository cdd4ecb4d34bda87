package terminal

import (
	"context"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// maxLinesAhead is how far a script is read ahead, in order to see its end.
const maxLinesAhead = 256

// input returns where the next line comes from, or nil if none is wanted yet.
func (t *table) input() <-chan string {
	if t.me == "" || t.ended || len(t.ahead) >= maxLinesAhead {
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

// useInput acts on the line that has been read if its time has come, and shows
// the prompt for the next.
func (t *table) useInput(ctx context.Context) error {
	switch left := t.ended && t.screen.typed; {
	case left && t.offline && t.pending != nil:
		return t.unanswered()
	case left:
		return errLeft
	case t.pending != nil:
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
	case question == "" && !t.screen.typed && !t.interrupts(t.ahead[0]):
		return nil // a script is ahead of the game
	}
	line := t.ahead[0]
	t.ahead = t.ahead[1:]
	t.screen.answered()
	if err := t.orCommand(ctx, line, answer); err != nil {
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

// interrupts reports whether a script's line is for now, although nothing has
// asked for one. A forfeit waits for a bot, which is about to sit down.
func (t *table) interrupts(line string) bool {
	switch {
	case t.state == nil:
		return t.seeking && isForfeit(line)
	case t.state.Status.Over():
		return t.state.Rematch == "" && (isNo(line) && !isForfeit(line) || strings.HasPrefix(strings.ToLower(line), "withdraw"))
	default:
		return isForfeit(line) && t.state.Invited == nil || t.commandOf(line) != nil
	}
}

// interrupt takes a line that nothing asked for.
func (t *table) interrupt(ctx context.Context, line string) error {
	over := t.state != nil && t.state.Status.Over()
	switch {
	case over && isNo(line):
		return errLeft
	case over:
		t.sayRematchAwaited()
		return nil
	case !isForfeit(line):
		t.screen.say(`It is not your move. Enter "forfeit" to give up, or press Ctrl-C to leave.`)
		return nil
	case t.state == nil:
		t.screen.say(noGame)
		return errLeft
	case t.side() == rules.Empty:
		return errLeft
	case t.state.Status == protocol.Waiting:
		return t.send(ctx, &protocol.Resign{Game: t.state.Game, Seq: new(t.state.Seq)})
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

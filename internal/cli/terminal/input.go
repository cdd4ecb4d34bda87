package terminal

import (
	"context"
	"strings"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// prompter turns lines of input into a session's commands.
type prompter struct {
	*session
	*lineQueue // the screen's
}

// nextLine returns where the next line comes from, or nil if none is wanted yet.
func (p *prompter) nextLine() <-chan string {
	if p.me == "" {
		return nil
	}
	return p.screen.nextLine()
}

// useInput acts on the line that has been read if it can be used now, and shows
// the prompt for the next.
func (p *prompter) useInput(ctx context.Context) error {
	switch left := p.ended && p.screen.typed; {
	case left && p.offline && p.pending != nil:
		return p.unanswered()
	case left:
		return errLeft
	case p.pending != nil:
		return nil
	}
	question, answer := p.question()
	if question != "" && (len(p.ahead) == 0 || !p.screen.typed) {
		p.screen.showPrompt(question)
	}
	switch {
	case len(p.ahead) == 0 && p.ended && question != "":
		return errLeft
	case len(p.ahead) == 0:
		return nil
	case question == "" && !p.screen.typed && !p.interrupts(p.ahead[0]):
		return nil // a script is ahead of the game
	}
	line := p.ahead[0]
	p.ahead = p.ahead[1:]
	p.screen.answered()
	if err := p.handleLine(ctx, line, answer); err != nil {
		return err
	}
	return p.useInput(ctx)
}

// question returns what the player is being asked, if anything, and what to do
// with a line.
func (p *prompter) question() (string, func(context.Context, string) error) {
	switch {
	case p.state == nil || p.me == "":
		return "", p.interrupt
	case p.state.Status.Over() && !p.offered(p.side()) && p.state.Rematch == "":
		return playAgain, p.answerAgain
	case p.state.Status == protocol.Play && p.state.Turn == p.side():
		return movePrompt(p.name(p.side()), p.side()), p.answerMove
	default:
		return "", p.interrupt
	}
}

// interrupts reports whether a script's line should be used although no prompt
// is showing. A forfeit waits for a bot, which is about to join.
func (p *prompter) interrupts(line string) bool {
	switch {
	case p.state == nil:
		return p.seeking && isForfeit(line)
	case p.state.Status.Over():
		return p.state.Rematch == "" && (isNo(line) && !isForfeit(line) || strings.HasPrefix(strings.ToLower(line), "withdraw"))
	default:
		return isForfeit(line) && p.state.Invited == nil || p.commandOf(line) != nil || p.otherCommandOf(line) != nil
	}
}

// interrupt handles a line that answers no prompt.
func (p *prompter) interrupt(ctx context.Context, line string) error {
	over := p.state != nil && p.state.Status.Over()
	switch {
	case over && isNo(line):
		return errLeft
	case over:
		p.sayRematchAwaited()
		return nil
	case !isForfeit(line):
		p.screen.say(`It is not your move. Enter "forfeit" to give up, or press Ctrl-C to leave.`)
		return nil
	case p.state == nil:
		p.screen.say(noGame)
		return errLeft
	case p.side() == rules.Empty:
		return errLeft
	case p.state.Status == protocol.Waiting:
		return p.send(ctx, &protocol.Resign{Game: p.state.Game, Seq: new(p.state.Seq)})
	default:
		return p.send(ctx, &protocol.Resign{Game: p.state.Game})
	}
}

func (p *prompter) answerMove(ctx context.Context, line string) error {
	if isForfeit(line) {
		return p.interrupt(ctx, line)
	}
	if isSwap(line) && p.state.Swap {
		if p.state.CanSwap() {
			return p.send(ctx, &protocol.Swap{Game: p.state.Game})
		}
		p.screen.say(noSwap)
		return nil
	}
	move, problem := readMove(p.board, line)
	if problem != "" {
		p.screen.say("%s", problem)
		return nil
	}
	if p.offline {
		p.screen.say("Your move will be sent when the connection is back.")
	}
	return p.send(ctx, &protocol.Move{Game: p.state.Game, Seq: p.state.Seq, X: move.X, Y: move.Y})
}

func (p *prompter) answerAgain(ctx context.Context, line string) error {
	switch yes, understood := readYesOrNo(line); {
	case !understood:
		p.screen.say(yesOrNo)
		return nil
	case yes && p.side() == rules.Empty: // the game was between two bots
		p.state = nil
		return p.send(ctx, p.start)
	case yes:
		return p.send(ctx, &protocol.Offer{Game: p.state.Game, Seq: p.state.Seq, What: protocol.ProposeRematch})
	case p.offered(p.side().Other()):
		if err := p.send(ctx, &protocol.Decline{Game: p.state.Game, What: protocol.ProposeRematch}); err != nil {
			return err
		}
	}
	return errLeft
}

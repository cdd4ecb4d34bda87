package terminal

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func (t *table) showPlay(before *protocol.State) {
	state := t.state
	begun := before.Status == "" || before.Status == protocol.Waiting
	if begun {
		t.screen.say("%s (X) against %s (O), on %v.", t.name(rules.X), t.name(rules.O), state.Variant)
		if t.side() != rules.Empty && !state.Status.Over() {
			t.screen.say(howToMove)
			t.tellOtherWords()
		}
		if state.Matched && t.side() != rules.Empty && state.Status == protocol.Play {
			t.screen.say(`This game is rated. A first move has 30 seconds. If your opponent is away for a minute, "claim" wins.`)
		}
	} else if len(state.Moves) == len(before.Moves) {
		return
	}
	if count := len(state.Moves); count < len(before.Moves) {
		t.screen.say("Taken back.")
	} else if count > 0 {
		mover := t.board.At(state.Moves[count-1])
		if mover != t.side() || begun {
			t.screen.sayMove(t.name(mover), mover, state.Moves[count-1])
		}
	}
	t.screen.showBoard(t.board, state.Moves)
	t.showClocks()
	if state.Status == protocol.Play && state.Turn != t.side() {
		t.screen.say("Waiting for %s (%v)…", t.name(state.Turn), state.Turn)
	}
}

func (t *table) showEnd(ctx context.Context, before *protocol.State) error {
	state, side := t.state, t.side()
	if !before.Status.Over() {
		t.showResult()
	}
	offeredBefore := func(by rules.Mark) bool {
		return slices.Contains(before.Offers, protocol.OpenOffer{What: protocol.ProposeRematch, By: by})
	}
	switch {
	case side == rules.Empty && t.start == nil:
		return errLeft
	case state.Rematch != "" && before.Status == "":
		t.screen.say("On to its rematch.")
		return t.send(ctx, &protocol.Watch{Game: state.Rematch})
	case state.Rematch != "":
	case t.offered(side) && !offeredBefore(side):
		t.sayRematchAwaited()
	case t.offered(side.Other()) && !offeredBefore(side.Other()):
		t.screen.say("%s offers a rematch.", t.name(side.Other()))
	case offeredBefore(side) && !t.offered(side):
		declined := t.sayClosed(protocol.OpenOffer{What: protocol.ProposeRematch, By: side})
		if declined {
			return errLeft
		}
	case offeredBefore(side.Other()) && !t.offered(side.Other()):
		t.sayClosed(protocol.OpenOffer{What: protocol.ProposeRematch, By: side.Other()})
	}
	return nil
}

func (t *table) sayRematchAwaited() {
	opponent, note := t.side().Other(), ""
	if t.attendance.away.Of(opponent) {
		note = "They are away. "
	}
	t.screen.say(`Waiting for %s to accept the rematch… %sEnter "no" to leave, or "withdraw".`, t.name(opponent), note)
}

func (t *table) showResult() {
	switch loser := t.name(t.state.Winner.Other()); t.state.Reason {
	case protocol.ReasonResign:
		t.screen.say("%s gave up.", loser)
	case protocol.ReasonTime:
		if t.state.Status == protocol.Win {
			t.screen.say("%s ran out of time.", loser)
		} else {
			t.screen.say("%s ran out of time, but %s could not have made a line.", t.name(t.board.Turn()), t.name(t.board.Turn().Other()))
		}
	case protocol.ReasonAgreement:
		t.screen.say("The players agreed on a draw.")
	case protocol.ReasonAbandoned:
		switch t.state.Status {
		case protocol.Win:
			t.screen.say("%s left the game.", loser)
		case protocol.Tie:
			t.screen.say("One player left, but the other could not have made a line.")
		default:
			t.screen.say("A first move did not come in time.")
		}
	case protocol.ReasonForfeit:
		t.screen.say("%s gave up: %s", loser, t.state.Detail)
	}
	if t.state.Matched && !t.state.Rated && t.state.Status != protocol.Aborted {
		t.screen.say("It ended too early to be rated.")
	}
	switch {
	case t.state.Reason == protocol.ReasonExpired:
		t.screen.say("This game has expired.")
	case t.state.Status == protocol.Aborted:
		t.screen.say("This game was called off.")
	case t.state.Status == protocol.Tie:
		t.screen.say(catsGame)
	default:
		t.screen.say(wins, t.name(t.state.Winner))
	}
	if score := t.state.Score; score != nil {
		t.screen.say("Score: %s %g, %s %g", t.name(rules.X), score.X, t.name(rules.O), score.O)
	}
}

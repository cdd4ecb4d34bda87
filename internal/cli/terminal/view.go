package terminal

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// view prints a game and what happens in it.
type view struct {
	gameState
	screen   *Screen
	presence presenceState
	noChat   bool
}

func (v *view) showPlay(before *protocol.State) {
	state := v.state
	begun := before.Status == "" || before.Status == protocol.Waiting
	if begun {
		v.screen.say("%s (X) against %s (O), on %v.", v.name(rules.X), v.name(rules.O), state.Variant)
		if v.side() != rules.Empty && !state.Status.Over() {
			v.screen.say(howToMove)
			v.sayOtherCommands()
			v.sayRules()
		}
		if state.Matched && v.side() != rules.Empty && state.Status == protocol.Play {
			v.screen.say(`This game is rated. A first move has 30 seconds. If your opponent is away for a minute, "claim" wins.`)
		}
		if state.Tournament != "" && v.side() != rules.Empty && state.Status == protocol.Play && !state.ClockRuns {
			v.screen.say("Make your first move within 30 seconds, or you lose the game.")
		}
	}
	swapped := !begun && state.Swapped && !before.Swapped
	if swapped {
		v.presence = presenceState{away: protocol.Sides[bool]{X: v.presence.away.O, O: v.presence.away.X}}
		v.screen.saySwapped(v.name(rules.X), v.name(rules.O))
	}
	if !begun && len(state.Moves) == len(before.Moves) {
		if swapped {
			v.showTurn()
		}
		return
	}
	if count := len(state.Moves); count < len(before.Moves) {
		v.screen.say("Taken back.")
	} else if count > 0 {
		mover := v.board.At(state.Moves[count-1])
		if mover != v.side() || begun {
			v.screen.sayMove(v.name(mover), mover, state.Moves[count-1])
		}
	}
	v.screen.showBoard(v.board, state.Moves)
	v.showTurn()
}

func (v *view) sayRules() {
	if v.state.Rule == rules.Exact {
		v.screen.say(exactFive)
	}
	if v.state.Swap && len(v.state.Moves) == 0 {
		v.screen.say(swapRule)
	}
}

func (v *view) showTurn() {
	v.showClocks()
	switch state := v.state; {
	case state.Status == protocol.Play && state.Turn != v.side():
		v.screen.say("Waiting for %s (%v)…", v.name(state.Turn), state.Turn)
	case state.CanSwap():
		v.screen.explainSwap(v.name(rules.X))
	}
}

func (v *view) sayRematchAwaited() {
	opponent, note := v.side().Other(), ""
	if v.presence.away.Of(opponent) {
		note = "They are away. "
	}
	v.screen.say(`Waiting for %s to accept the rematch… %sEnter "no" to leave, or "withdraw".`, v.name(opponent), note)
}

func (v *view) showResult() {
	switch loser := v.name(v.state.Winner.Other()); v.state.Reason {
	case protocol.ReasonResign:
		v.screen.say("%s gave up.", loser)
	case protocol.ReasonTime:
		if v.state.Status == protocol.Win {
			v.screen.say("%s ran out of time.", loser)
		} else {
			v.screen.say("%s ran out of time, but %s could not have made a line.", v.name(v.board.Turn()), v.name(v.board.Turn().Other()))
		}
	case protocol.ReasonBlocked:
		v.screen.say("Neither player can make a line any more.")
	case protocol.ReasonAgreement:
		v.screen.say("The players agreed on a draw.")
	case protocol.ReasonAbandoned:
		switch v.state.Status {
		case protocol.Win:
			v.screen.say("%s left the game.", loser)
		case protocol.Tie:
			v.screen.say("One player left, but the other could not have made a line.")
		default:
			v.screen.say("A first move did not come in time.")
		}
	case protocol.ReasonForfeit:
		if v.state.Detail == game.DetailNoShow {
			v.screen.say("%s did not show up.", loser)
		} else {
			v.screen.say("%s gave up: %s", loser, v.state.Detail)
		}
	}
	if v.state.Matched && !v.state.Rated && v.state.Status != protocol.Aborted {
		v.screen.say("It ended too early to be rated.")
	}
	switch {
	case v.state.Reason == protocol.ReasonExpired:
		v.screen.say("This game has expired.")
	case v.state.Status == protocol.Aborted:
		v.screen.say("This game was called off.")
	case v.state.Status == protocol.Tie:
		v.screen.say(catsGame)
	default:
		v.screen.say(wins, v.name(v.state.Winner))
	}
	if score := v.state.Score; score != nil {
		v.screen.say("Score: %s %g, %s %g", v.name(rules.X), score.X, v.name(rules.O), score.O)
	}
}

func (v *view) sayOtherCommands() {
	switch takebacks := v.state.Tournament == ""; {
	case takebacks && v.noChat:
		v.screen.say(`You can also enter "draw" or "takeback".`)
	case takebacks:
		v.screen.say(`You can also enter "draw", "takeback", or "say" and a message.`)
	case v.noChat:
		v.screen.say(`You can also enter "draw".`)
	default:
		v.screen.say(`You can also enter "draw", or "say" and a message.`)
	}
}

func (v *view) showClocks() {
	if left := v.state.TimeLeftMs; left != nil {
		v.screen.say("Time left: %s %s, %s %s", v.name(rules.X), formatClock(left.X), v.name(rules.O), formatClock(left.O))
	}
}

func formatClock(ms int) string {
	left := time.Duration(ms) * time.Millisecond
	return fmt.Sprintf("%d:%02d", int(left.Minutes()), int(left.Seconds())%60)
}

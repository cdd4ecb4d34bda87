package game

import (
	"cmp"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// State returns the game as clients see it at a moment.
func (g *Game) State(m Moment) *protocol.State {
	x, o := g.Seats.X, g.Seats.O
	state := &protocol.State{
		Game:         g.ID,
		Seq:          g.Seq,
		Variant:      g.Board.Variant(),
		Players:      protocol.Sides[*protocol.Player]{X: x.playerIf(x.Taken), O: o.playerIf(o.Taken)},
		Creator:      g.Creator,
		Board:        g.Board.Rows(),
		Moves:        append([]rules.Cell{}, g.Moves...),
		Status:       g.Status,
		Turn:         g.Turn(),
		Offers:       append([]protocol.OpenOffer{}, g.Offers...),
		Winner:       g.Winner,
		Reason:       g.Reason,
		Line:         g.Board.Line(),
		Detail:       g.Detail,
		Swap:         g.Policy.Swap,
		Swapped:      g.Swapped,
		Public:       g.Policy.Public,
		Matched:      g.Matched,
		Rated:        g.Rated(),
		PaceMs:       int(g.pace().Milliseconds()),
		Clock:        g.clockOrNil(),
		MoveMs:       int(g.MoveTime.Milliseconds()),
		OpeningMoves: g.OpeningMoves,
		Rematch:      g.Rematch,
		RematchOf:    g.RematchOf,
		Tournament:   g.Slot.Tournament,
		ThinkMs:      int(g.Slot.Think.Milliseconds()),
		ClockRuns:    g.ClockRuns(),
		FirstMoveMs:  g.firstMoveMs(m),
		Budgets:      g.Budgets,
		TimesMs:      g.TimesMs,
	}
	state.TimeLeftMs, state.GraceMs = g.clocksMs(m)
	if g.RematchOf != "" {
		state.Score = new(g.score())
	}
	if g.awaitsBot() {
		state.Invited = &protocol.Sides[*protocol.Player]{X: x.playerIf(x.invited()), O: o.playerIf(o.invited())}
	}
	return state
}

// LastTurn returns the event for the move that has just been made.
func (g *Game) LastTurn(m Moment) *protocol.Turn {
	cell := g.Moves[len(g.Moves)-1]
	turn := &protocol.Turn{Game: g.ID, Seq: g.Seq, Mark: g.Board.At(cell), X: cell.X, Y: cell.Y, Turn: g.Turn(), ClockRuns: g.ClockRuns()}
	turn.TimeLeftMs, turn.GraceMs = g.clocksMs(m)
	turn.FirstMoveMs = g.firstMoveMs(m)
	if len(g.TimesMs) > 0 {
		turn.TimeMs = g.TimesMs[len(g.TimesMs)-1]
	}
	return turn
}

// Challenges returns the challenges of this game that a bot has yet to answer.
func (g *Game) Challenges(bot string) []*protocol.Challenge {
	var challenges []*protocol.Challenge
	for _, side := range sides {
		if g.Status == protocol.Waiting && g.Seats.Of(side).heldFor(bot) {
			challenges = append(challenges, &protocol.Challenge{
				Game: g.ID, Mark: side, Variant: g.Board.Variant(), Clock: g.clockOrNil(), MoveMs: int(g.MoveTime.Milliseconds()),
				Tournament: g.Slot.Tournament,
			})
		}
	}
	return challenges
}

// playerIf returns the seat's player as others see them, or nil unless shown.
func (s Seat) playerIf(shown bool) *protocol.Player {
	if !shown {
		return nil
	}
	s.Player.Name = cmp.Or(s.Label, s.Player.Name)
	return &s.Player
}

// clocksMs returns the clocks, and how long the running one stands still before it
// counts down.
func (g *Game) clocksMs(m Moment) (left *protocol.Sides[int], grace int) {
	if !g.hasClock() {
		return nil, 0
	}
	if g.ClockRuns() {
		grace = int(max(0, g.turnStart(m).Sub(m.Now).Milliseconds()))
	}
	exact := g.timeLeft(m, 0)
	return &protocol.Sides[int]{X: int(exact.X.Milliseconds()), O: int(exact.O.Milliseconds())}, grace
}

func (g *Game) clockOrNil() *protocol.Clock {
	if !g.hasClock() {
		return nil
	}
	return &g.Clock
}

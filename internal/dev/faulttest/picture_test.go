package faulttest

import (
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// picture is the part of a game that is the same for everyone at one seq.
type picture struct {
	Seq     int
	Variant rules.Variant
	Players protocol.Sides[protocol.Player]
	Moves   []rules.Cell
	Offers  []protocol.OpenOffer
	Status  protocol.Status
	Turn    rules.Mark
	Winner  rules.Mark
	Reason  protocol.Reason
	Rematch string
	WaitsMs int // on the clock of the side that is not to move

	Swap, Swapped bool
	Tournament    string
}

func pictureOf(s *protocol.State) picture {
	p := picture{
		Seq: s.Seq, Variant: s.Variant, Moves: s.Moves, Offers: s.Offers, Status: s.Status, Turn: s.Turn,
		Winner: s.Winner, Reason: s.Reason, Rematch: s.Rematch, WaitsMs: waitsMs(s.TimeLeftMs, s.Turn),
		Swap: s.Swap, Swapped: s.Swapped, Tournament: s.Tournament,
	}
	for _, side := range sides {
		if player := s.Players.Of(side); player != nil {
			p.Players = p.Players.With(side, *player)
		}
	}
	return p
}

var sides = [...]rules.Mark{rules.X, rules.O}

func waitsMs(clocks *protocol.Sides[int], turn rules.Mark) int {
	if clocks == nil {
		return 0
	}
	return clocks.Of(turn.Other())
}

func (p picture) after(turn *protocol.Turn) picture {
	p.Moves = slices.Concat(p.Moves, []rules.Cell{{X: turn.X, Y: turn.Y}})
	p.Seq, p.Turn, p.Offers, p.WaitsMs = turn.Seq, turn.Turn, []protocol.OpenOffer{}, waitsMs(turn.TimeLeftMs, turn.Turn)
	return p
}

func (p picture) sideOf(player string) rules.Mark {
	for _, side := range sides {
		if player != "" && p.Players.Of(side).ID == player {
			return side
		}
	}
	return rules.Empty
}

// firstSeats returns the players as they sat before any swap.
func (p picture) firstSeats() protocol.Sides[protocol.Player] {
	if p.Swapped {
		return protocol.Sides[protocol.Player]{X: p.Players.O, O: p.Players.X}
	}
	return p.Players
}

func (p picture) moverOf(move int) protocol.Player {
	if move == 0 {
		return p.firstSeats().X
	}
	return p.Players.Of(sides[move%2])
}

func (p picture) replay() (rules.Game, error) {
	board, err := rules.New(p.Variant)
	for i := 0; i < len(p.Moves) && err == nil; i++ {
		board, err = board.Play(p.Moves[i])
	}
	return board, err
}

// movesKept counts the moves of p that still stand in a later picture.
func (p picture) movesKept(later picture) (kept int) {
	for kept < min(len(p.Moves), len(later.Moves)) && p.Moves[kept] == later.Moves[kept] {
		kept++
	}
	return kept
}

// leadsTo reports whether the events between two pictures, which nobody saw, can
// account for their difference. A move or a swap is one event. A takeback undoes at most
// two moves, and is two events: the offer and its acceptance.
func (p picture) leadsTo(later picture, takebacks bool) bool {
	for _, side := range sides {
		if seated := p.firstSeats().Of(side); seated.ID != "" && seated != later.firstSeats().Of(side) {
			return false
		}
	}
	kept := p.movesKept(later)
	undone, events := len(p.Moves)-kept, len(later.Moves)-kept
	if p.Swapped && (!later.Swapped || kept == 0) {
		return false
	}
	if later.Swapped && !p.Swapped {
		events++
	}
	if p.Status.Over() {
		return undone+events == 0 && p.Status == later.Status && p.Winner == later.Winner && p.Reason == later.Reason &&
			(p.Rematch == "" || p.Rematch == later.Rematch)
	}
	if undone > 0 {
		events += (undone + 1) / 2 * 2
		if slices.ContainsFunc(p.Offers, func(o protocol.OpenOffer) bool { return o.What == protocol.ProposeTakeback }) {
			events--
		}
	}
	return (undone == 0 || takebacks) && events <= later.Seq-p.Seq
}

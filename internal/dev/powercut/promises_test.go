package powercut

import (
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// promises is what clients have been told.
type promises struct {
	games  map[string]picture // the latest
	tokens map[string]string  // by player
}

type issued struct{ player, token string }

func (e issued) apply(w *world) { w.tokens[e.player] = e.token }

// picture is a game at one seq. As an event, it is a client being shown that.
type picture struct {
	Game    string
	Seq     int
	Variant rules.Variant
	Players protocol.Sides[string]
	Moves   []rules.Cell
	Offers  []protocol.OpenOffer
	Status  protocol.Status
	Turn    rules.Mark
	Winner  rules.Mark
	Rematch string
	WaitsMs int // on the clock of the side that is not to move
}

func (p picture) apply(w *world) {
	if p.Seq > w.games[p.Game].Seq {
		w.games[p.Game] = p
	}
}

func pictureOf(s *protocol.State) picture {
	p := picture{
		Game: s.Game, Seq: s.Seq, Variant: s.Variant, Status: s.Status, Turn: s.Turn, Winner: s.Winner, Rematch: s.Rematch,
		Moves: slices.Concat(s.Moves), Offers: slices.Concat(s.Offers), // nil if they are empty
		WaitsMs: waitsMs(s.TimeLeftMs, s.Turn),
	}
	for _, side := range []rules.Mark{rules.X, rules.O} {
		if player := s.Players.Of(side); player != nil {
			p.Players = p.Players.With(side, player.ID)
		}
	}
	return p
}

func (p picture) after(turn *protocol.Turn) picture {
	p.Moves = slices.Concat(p.Moves, []rules.Cell{{X: turn.X, Y: turn.Y}})
	p.Seq, p.Turn, p.Offers, p.WaitsMs = turn.Seq, turn.Turn, nil, waitsMs(turn.TimeLeftMs, turn.Turn)
	return p
}

func waitsMs(clocks *protocol.Sides[int], turn rules.Mark) int {
	if clocks == nil || turn == rules.Empty {
		return 0
	}
	return clocks.Of(turn.Other())
}

// history is every picture of a recording, also those shown after a cut's moment.
type history map[version]picture

type version struct {
	game string
	seq  int
}

func historyOf(r *recorder) history {
	h := history{}
	for _, p := range r.start.games {
		h[version{p.Game, p.Seq}] = p
	}
	for _, e := range r.events {
		if p, ok := e.(picture); ok {
			h[version{p.Game, p.Seq}] = p
		}
	}
	return h
}

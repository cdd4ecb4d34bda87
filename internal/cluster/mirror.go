package cluster

import (
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// mirror is a game as its events have shown it. A follower that falls behind is
// sent this in place of its backlog.
type mirror struct {
	state   protocol.State
	encoded []byte // nil until needed
}

func (m *mirror) apply(data []byte) {
	event, _ := protocol.DecodeEvent(data) // a room wrote it
	switch e := event.(type) {
	case *protocol.State:
		m.state, m.encoded = *e, data
	case *protocol.Turn:
		s := &m.state
		if !s.Contains(rules.Cell{X: e.X, Y: e.Y}) {
			return
		}
		s.Board[e.Y][e.X], s.Moves = e.Mark.String(), append(s.Moves, rules.Cell{X: e.X, Y: e.Y})
		s.Seq, s.Turn, s.Offers = e.Seq, e.Turn, []protocol.OpenOffer{}
		s.TimeLeftMs, s.ClockRuns, s.GraceMs, s.FirstMoveMs, m.encoded = e.TimeLeftMs, e.ClockRuns, e.GraceMs, e.FirstMoveMs, nil
	}
}

func (m *mirror) encode() []byte {
	if m.encoded == nil {
		m.encoded, _ = protocol.EncodeEvent(&m.state) // it was decoded from JSON
	}
	return m.encoded
}

func (m *mirror) seats(player string) bool {
	x, o := m.state.Players.X, m.state.Players.O
	return x != nil && x.ID == player || o != nil && o.ID == player
}

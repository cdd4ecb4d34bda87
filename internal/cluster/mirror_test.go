package cluster

import (
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestTheMirrorShowsWhatTheRoomWould(t *testing.T) {
	stateAfter := func(moves ...rules.Cell) []byte {
		seat := game.Seat{Player: protocol.Player{ID: "p"}, Taken: true}
		g, err := game.Start(game.Game{ID: "g", Seats: protocol.Sides[game.Seat]{X: seat, O: seat}},
			rules.Variant{Width: 4, Height: 3, LineLength: 3}, moves, time.Time{})
		if err != nil {
			t.Fatal(err)
		}
		g.Seq, g.OpeningMoves = 1+len(moves), 0
		data, _ := protocol.EncodeEvent(g.State(game.Moment{}))
		return data
	}
	var m mirror
	m.apply(stateAfter())
	m.apply([]byte(`{"type":"turn","game":"g","seq":2,"mark":"X","x":3,"y":1,"turn":"O"}`))
	if got, want := string(m.encode()), string(stateAfter(rules.Cell{X: 3, Y: 1})); got != want || !m.seats("p") || m.seats("") {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

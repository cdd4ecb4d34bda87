package analysis

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestFindings(t *testing.T) {
	for _, test := range []struct {
		side, lineLength int
		moves            string // each is x and y
		winner           rules.Mark
		want             string
	}{
		{3, 3, "00 10 11 22 01 21 02", rules.X, "losing_move true: 2 O [1 0] [1 1] TIE"},
		{3, 3, "00 10", rules.X, "losing_move true: 2 O [1 0] [1 1] TIE"},
		{3, 3, "00 11 10 20 22 02", rules.O, "losing_move true: 5 X [2 2] [0 2] TIE"},
		{3, 3, "00 11", rules.O, "nothing true"},
		{3, 3, "00 11 22 10 12 02 20 21 01", rules.Empty, "nothing true"},
		{3, 3, "00 01 10 11 21 20 02 12 22", rules.Empty, "missed_win true: 5 X [2 1] [2 0] WIN"},
		{3, 3, "00 10 11 20", rules.Empty, "drawn_when_won true"},
		{4, 3, "11 00 21 01 31", rules.X, "lost_from_start true"},
		{10, 5, "44 00", rules.O, "nothing false"},
		{10, 5, "44 00 54 09 64 90 74 34 84", rules.X, "losing_move false: 6 O [9 0]"},
	} {
		state := &protocol.State{Variant: rules.Variant{Width: test.side, Height: test.side, LineLength: test.lineLength}, Winner: test.winner}
		for move := range strings.FieldsSeq(test.moves) {
			state.Moves = append(state.Moves, rules.Cell{X: int(move[0] - '0'), Y: int(move[1] - '0')})
		}
		r, err := Analyse(state, func(game rules.Game) (bots.Solution, error) {
			return bots.Solve(t.Context(), game, bots.Options{Nodes: 2000})
		})
		got := fmt.Sprint(r.Finding, " ", r.Proved)
		if r.Played != nil {
			got += fmt.Sprintf(": %d %v [%d %d] [%d %d] %s", r.Number, r.Mark, r.Played.X, r.Played.Y, r.Better.X, r.Better.Y, r.BetterValue)
		}
		if err != nil || !strings.HasPrefix(got, test.want) {
			t.Errorf("%s gave %q, %v; want %q", test.moves, got, err, test.want)
		}
	}
}

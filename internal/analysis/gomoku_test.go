package analysis

import (
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestAWinThatOnlyFreestyleHasIsMissedOnlyThere(t *testing.T) {
	// X has XXXX.X in the last row, behind an O, and then plays far away. O fills the gap, and a draw is agreed.
	moves := []rules.Cell{
		{X: 19, Y: 19}, {X: 13, Y: 19}, {X: 14, Y: 19}, {X: 0, Y: 0}, {X: 15, Y: 19}, {X: 19, Y: 0}, {X: 16, Y: 19}, {X: 0, Y: 19},
		{X: 17, Y: 19}, {X: 0, Y: 10}, {X: 10, Y: 0}, {X: 18, Y: 19},
	}
	for rule, missed := range map[rules.Rule]bool{rules.Freestyle: true, rules.Exact: false} {
		report := analyse(t, &protocol.State{Variant: rules.Variant{Width: 20, Height: 20, LineLength: 5, Rule: rule}, Moves: moves}, 40_000)
		found := report.Finding == MissedWin && report.Number == 11 && *report.Better == rules.Cell{X: 18, Y: 19}
		if found != missed || len(report.Positions) != len(moves)+1 {
			t.Errorf("%v gives %+v", rule, report)
		}
	}
}

package rules_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/rules"
)

func TestCanWinAgreesWithTheWholeGameTree(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	for _, v := range []rules.Variant{{Width: 3, Height: 3, LineLength: 3}, {Width: 4, Height: 3, LineLength: 3}} {
		// The winners that each position can still have, as a bit for each mark.
		winners := map[rules.Game]uint8{}
		var walk func(rules.Game) uint8
		walk = func(g rules.Game) uint8 {
			found, known := winners[g]
			if known {
				return found
			}
			found = 1 << g.Winner()
			for _, cell := range g.LegalMoves() {
				next, _ := g.Play(cell)
				found |= walk(next)
			}
			winners[g] = found
			for _, side := range []rules.Mark{rules.X, rules.O} {
				if want := found&(1<<side) != 0; g.CanWin(side) != want {
					t.Fatalf("CanWin(%v) on %q is not %v", side, g.Rows(), want)
				}
			}
			return found
		}
		empty, _ := rules.New(v)
		walk(empty)
	}
}

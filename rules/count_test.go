package rules_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/rules"
)

// reachable returns every position of a variant that play can reach.
func reachable(t testing.TB, v rules.Variant) map[rules.Game]bool {
	seen := map[rules.Game]bool{}
	var visit func(rules.Game)
	visit = func(g rules.Game) {
		if seen[g] {
			return
		}
		seen[g] = true
		for _, move := range g.LegalMoves() {
			visit(play(t, g, move))
		}
	}
	visit(newGame(t, v))
	return seen
}

func TestClassicBoardHasTheKnownPositions(t *testing.T) {
	positions := reachable(t, rules.Variant{Width: 3, Height: 3, LineLength: 3})
	final := map[rules.Mark]int{}
	for g := range positions {
		if g.Status() != rules.Play {
			final[g.Winner()]++
		}
	}
	got := [4]int{len(positions), final[rules.X], final[rules.O], final[rules.Empty]}
	if want := [4]int{5478, 626, 316, 16}; got != want {
		t.Errorf("positions, X wins, O wins and ties = %v, want %v", got, want)
	}
}

func TestClassicBoardHasTheKnownGames(t *testing.T) {
	var games func(rules.Game) int
	games = func(g rules.Game) (count int) {
		for _, move := range g.LegalMoves() {
			count += games(play(t, g, move))
		}
		return max(count, 1)
	}
	if got := games(rules.Game{}); got != 255168 {
		t.Errorf("games = %d, want 255168", got)
	}
}

func TestFourByThreeHasTheKnownPositions(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	for _, v := range []rules.Variant{{Width: 4, Height: 3, LineLength: 3}, {Width: 3, Height: 4, LineLength: 3}} {
		if got := len(reachable(t, v)); got != 111973 {
			t.Errorf("%v has %d positions, want 111973", v, got)
		}
	}
}

func TestExactlyTheListedVariantsAreValid(t *testing.T) {
	listed := map[rules.Variant]bool{}
	for _, v := range rules.Variants() {
		listed[v] = true
	}
	if len(listed) != 204 {
		t.Errorf("%d variants, want 204", len(listed))
	}
	for n := range 14 * 14 * 14 {
		v := rules.Variant{Width: n%14 - 1, Height: n/14%14 - 1, LineLength: n/14/14 - 1}
		if _, err := rules.New(v); (err == nil) != listed[v] {
			t.Errorf("New(%v) = %v, though listed is %v", v, err, listed[v])
		}
	}
}

package tournament

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

func TestEloComesFromPairsOfGames(t *testing.T) {
	// The first entrant's pairs score 0, ½, 1, 1½ and 2 so often. The figures
	// are from fastchess's tests, where without a prior they give 55.58 ± 27.65.
	var pairs []int
	for halves, count := range []int{34, 54, 63, 64, 75} {
		pairs = append(pairs, slices.Repeat([]int{halves}, count)...)
	}
	results := playOut(t, Settings{Entrants: field(2), Games: 2 * len(pairs)}, func(s Slot) rules.Mark {
		if s.Swapped {
			return []rules.Mark{rules.X, rules.X, rules.X, rules.Empty, rules.O}[pairs[s.Opening]]
		}
		return []rules.Mark{rules.O, rules.Empty, rules.X, rules.X, rules.X}[pairs[s.Opening]]
	}).Results()
	first, second, last := results.Standings[0], results.Standings[1], results.History[len(results.History)-1]
	if first.Name != "bot0" || *first.Elo != 55.48 || *first.EloError != 27.75 || *second.Elo != -55.48 || *results.LOS < 0.9999 {
		t.Errorf("got %+v: %v ± %v", first, *first.Elo, *first.EloError)
	}
	if len(results.History) > maxHistory || last.Games != results.Games || *last.Elo[0] != 55.48 {
		t.Errorf("the history has %d moments, and ends with %+v", len(results.History), last)
	}
}

func TestOneSidedAndUnvariedResultsHaveARatingAndAnError(t *testing.T) {
	for want, winner := range map[string]func(Slot) rules.Mark{
		`"elo":645.11,"eloError":405.43,"eloNote":"dropped no point`: topSeedWins,
		`"elo":-645.11,"eloError":405.43,"eloNote":"scored no point`: topSeedWins,
		`"elo":0,"eloError":92.86}`:                                  tied,
		`"elo":520.41,"eloError":428.45}`: func(s Slot) rules.Mark {
			if s.Number == 1 {
				return rules.Empty
			}
			return topSeedWins(s)
		},
	} {
		got, err := json.Marshal(playOut(t, Settings{Entrants: field(2), Games: 20, SPRT: []float64{0, 5}}, winner).Results())
		if err != nil || !strings.Contains(string(got), want) {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}

func openingsFor(t *testing.T, v rules.Variant, moves *int) *Openings {
	settings, err := Settings{Entrants: field(2), Variant: v, OpeningMoves: moves, Seed: new(int64(7))}.Completed()
	if err != nil {
		t.Fatal(err)
	}
	return NewOpenings(settings, nil, func(_ context.Context, search func()) bool { search(); return true })
}

func boardAfter(t *testing.T, v rules.Variant, moves []rules.Cell) rules.Game {
	game, err := rules.New(v)
	for i := 0; err == nil && i < len(moves); i++ {
		game, err = game.Play(moves[i])
	}
	if err != nil || game.Status() != rules.Play {
		t.Fatalf("on %v, %v gives %v, %v", v, moves, game.Status(), err)
	}
	return game
}

func TestOpeningsAreSeededVariedAndBalanced(t *testing.T) {
	for _, v := range []rules.Variant{{Width: 3, Height: 3, LineLength: 3}, {Width: 10, Height: 10, LineLength: 5}} {
		forwards, backwards, seen := openingsFor(t, v, nil), openingsFor(t, v, nil), map[rules.Game]bool{}
		for number := range 12 {
			moves := forwards.Draw(t.Context(), number)
			backwards.Draw(t.Context(), 100-number)
			game := boardAfter(t, v, moves)
			found, _ := bots.Solve(t.Context(), game, bots.Options{Nodes: 4000})
			seen[game] = true
			if len(moves) != *forwards.OpeningMoves || found.Value == bots.Win || found.Value == bots.Loss ||
				!reflect.DeepEqual(moves, backwards.Draw(t.Context(), number)) {
				t.Errorf("on %v, opening %d is %v, worth %s", v, number, moves, found.Value)
			}
		}
		if len(seen) < 8 {
			t.Errorf("%v has only %d openings", v, len(seen))
		}
	}
}

func TestTheLongestOpeningNeverEndsAGame(t *testing.T) {
	for _, v := range rules.Variants() {
		o := openingsFor(t, v, new(v.Width*v.Height/2))
		_, moves := o.attempt(o.random(forOpenings, 0), 0)
		boardAfter(t, v, moves)
	}
}

func TestNoTextBecomesAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"easy": "easy", "a-b": "a-b", "-1-1": "'-1-1", "=SUM(A1)": "'=SUM(A1)", "a; +1": "a;' +1", "@x": "'@x", "a;=1": "a;'=1", "": "",
	} {
		if got := escapeFormula(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

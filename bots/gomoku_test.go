package bots_test

import (
	"context"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

func gomokuBoard(width, height int, rule rules.Rule) rules.Variant {
	return rules.Variant{Width: width, Height: height, LineLength: 5, Rule: rule}
}

// after plays moves, given as x and y in turn, on an empty board.
func after(t testing.TB, v rules.Variant, coordinates ...int) rules.Game {
	t.Helper()
	game, err := rules.New(v)
	for c := range slices.Chunk(coordinates, 2) {
		if err == nil {
			game, err = game.Play(rules.Cell{X: c[0], Y: c[1]})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func house(t testing.TB, name string, options bots.Options) bots.Strategy {
	t.Helper()
	strategy, err := bots.House(name, options)
	if err != nil {
		t.Fatal(err)
	}
	return strategy
}

func TestEveryBotFinishesGamesOfGomokuAndBeatsRandom(t *testing.T) {
	t.Parallel()
	for _, v := range []rules.Variant{
		gomokuBoard(15, 15, rules.Freestyle), gomokuBoard(15, 15, rules.Exact), gomokuBoard(20, 20, rules.Freestyle),
		gomokuBoard(20, 20, rules.Exact), gomokuBoard(5, 20, rules.Freestyle), gomokuBoard(5, 5, rules.Exact),
	} {
		for _, name := range bots.HouseNames() {
			bot := house(t, name, bots.Options{Nodes: 300})
			result, err := bots.PlayLocal(t.Context(), v, bot, bot)
			if err != nil || result.Game.Status() == rules.Play {
				t.Errorf("%s against itself on %v: %+v, %v", name, v, result, err)
			}
			result, err = bots.PlayLocal(t.Context(), v, house(t, "random", bots.Options{}), bot)
			if err != nil || name != "random" && v.Width > 5 && result.Game.Winner() != rules.O {
				t.Errorf("%s against random on %v: %+v, %v", name, v, result, err)
			}
		}
	}
}

func TestEveryBotKnowsWhetherSixWins(t *testing.T) {
	// X can make six at 17,19, and O can make five at 4,0.
	moves := []int{14, 19, 0, 0, 15, 19, 1, 0, 16, 19, 2, 0, 18, 19, 3, 0, 19, 19, 9, 9}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for rule, want := range map[rules.Rule]rules.Cell{rules.Freestyle: {X: 17, Y: 19}, rules.Exact: {X: 4, Y: 0}} {
		for _, name := range bots.HouseNames()[1:] {
			got, err := house(t, name, bots.Options{}).Move(ended, bots.Position{Game: after(t, gomokuBoard(20, 20, rule), moves...)})
			if mayOverlook := name == "easy" && rule == rules.Exact; err != nil || got != want && !mayOverlook {
				t.Errorf("under %v, %s played %v, %v; want %v", rule, name, got, err, want)
			}
		}
	}
}

func TestSolvingGomoku(t *testing.T) {
	options := bots.Options{Nodes: 20_000}
	for _, rule := range []rules.Rule{rules.Freestyle, rules.Exact} {
		v := gomokuBoard(15, 15, rule)
		if got, _ := bots.Solve(t.Context(), after(t, v), options); got.Value != bots.Unknown || bots.Proved(v) != bots.Unknown {
			t.Errorf("%v is %v, and by proof %v", v, got, bots.Proved(v))
		}
		openThree := after(t, v, 11, 12, 0, 0, 10, 12, 0, 7, 9, 12, 7, 0)
		wins := []rules.Cell{{X: 8, Y: 12}, {X: 12, Y: 12}}
		if got, _ := bots.Search(t.Context(), openThree, options); got.Value != bots.Win || got.Distance != 3 || len(got.Line) != 3 || !slices.Contains(wins, got.Move) {
			t.Errorf("with an open three on %v, the search gave %+v", v, got)
		}
		all, _ := bots.SolveAll(t.Context(), openThree, options)
		for _, m := range all {
			if (m.Value == bots.Win && m.Distance == 3) != slices.Contains(wins, m.Move) {
				t.Errorf("with an open three on %v, got %+v", v, m)
			}
		}
		if len(all) != 15*15-6 {
			t.Errorf("%d moves were solved", len(all))
		}
	}
	if got := bots.Proved(gomokuBoard(7, 7, rules.Freestyle)); got != bots.Tie {
		t.Errorf("freestyle on 7×7 is %v", got)
	}
	if got := bots.Proved(gomokuBoard(7, 7, rules.Exact)); got != bots.Unknown {
		t.Errorf("exact five on 7×7 is %v by a proof of freestyle", got)
	}
}

func TestEachLevelBeatsTheOneBelowAtGomokuButNotAlways(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 240 games")
	}
	t.Parallel()
	names := bots.HouseNames()[1:]
	for i, upper := range names[1:] {
		var r record
		for seed := range uint64(30) {
			options := bots.Options{Seed: seed, Nodes: 2000}
			a, b := contestant{upper, options}, contestant{names[i], options}
			opening := after(t, gomokuBoard(15, 15, rules.Freestyle), 2, 2+int(seed%11))
			r.add(winnerOf(t, opening, a, b), rules.X)
			r.add(winnerOf(t, opening, b, a), rules.O)
		}
		if r.percent() < 65 || r.percent() > 90 {
			t.Errorf("%s against %s: %+v", upper, names[i], r)
		}
	}
}

func TestNoBotSearchesPastABudgetInNodesAtGomoku(t *testing.T) {
	position := bots.Position{Game: after(t, gomokuBoard(15, 15, rules.Freestyle), 7, 7, 8, 8)}
	for _, name := range bots.HouseNames() {
		for seed := range uint64(10) {
			got, err := house(t, name, bots.Options{Seed: seed, Nodes: 50}).(bots.Analyser).Analyse(t.Context(), position)
			if err != nil || got.Nodes > 50 {
				t.Errorf("%s searched %d nodes: %v", name, got.Nodes, err)
			}
		}
	}
}

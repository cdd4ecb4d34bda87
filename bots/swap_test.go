package bots_test

import (
	"context"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

func swapper(t testing.TB, name string, seed uint64) bots.Swapper {
	return house(t, name, bots.Options{Seed: seed, Nodes: 50_000}).(bots.Swapper)
}

func TestAHouseBotTakesOnlyAStrongFirstMove(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		board rules.Variant
		x, y  int
		swaps bool
	}{
		{gomokuBoard(15, 15, rules.Freestyle), 7, 7, true},
		{gomokuBoard(15, 15, rules.Freestyle), 4, 10, true},
		{gomokuBoard(15, 15, rules.Freestyle), 0, 0, false},
		{gomokuBoard(20, 20, rules.Exact), 9, 12, true},
		{gomokuBoard(20, 20, rules.Exact), 19, 0, false},
		{rules.Variant{Width: 10, Height: 10, LineLength: 5}, 4, 4, true},
		{rules.Variant{Width: 10, Height: 10, LineLength: 5}, 9, 9, false},
		{rules.Variant{Width: 4, Height: 4, LineLength: 3}, 1, 1, true},
		{rules.Variant{Width: 4, Height: 3, LineLength: 3}, 0, 1, false},
		{rules.Variant{Width: 7, Height: 7, LineLength: 4}, 3, 3, true},
		{rules.Variant{Width: 7, Height: 7, LineLength: 4}, 0, 0, false},
	} {
		for _, name := range []string{"easy", "nightmare"} {
			if got, err := swapper(t, name, 1).Swaps(t.Context(), bots.Position{Game: after(t, c.board, c.x, c.y)}); got != c.swaps || err != nil {
				t.Errorf("after %d,%d on %v, %s answered %v, %v", c.x, c.y, c.board, name, got, err)
			}
		}
	}
}

func TestAnEvenFirstMoveIsNearTheEdgeOfALargeBoard(t *testing.T) {
	t.Parallel()
	for _, v := range []rules.Variant{gomokuBoard(15, 15, rules.Freestyle), gomokuBoard(20, 17, rules.Exact)} {
		for _, name := range []string{"easy", "nightmare"} {
			seen := map[rules.Cell]bool{}
			for seed := range uint64(5) {
				c, err := swapper(t, name, seed).FirstMove(t.Context(), bots.Position{Game: after(t, v)})
				if seen[c] = true; err != nil || !v.Contains(c) || min(c.X, c.Y, v.Width-1-c.X, v.Height-1-c.Y) > 2 {
					t.Errorf("on %v, %s opened at %v, %v", v, name, c, err)
				}
			}
			if len(seen) < 2 {
				t.Errorf("on %v, %s has only one opening", v, name)
			}
		}
	}
}

func TestAnEvenFirstMoveIsTheMostEvenOnASolvedBoard(t *testing.T) {
	for _, v := range []rules.Variant{{Width: 3, Height: 3, LineLength: 3}, {Width: 4, Height: 3, LineLength: 3}, {Width: 4, Height: 4, LineLength: 3}} {
		empty := after(t, v)
		all, _ := bots.SolveAll(t.Context(), empty, bots.Options{})
		move, err := swapper(t, "medium", 1).FirstMove(t.Context(), bots.Position{Game: empty})
		if err != nil {
			t.Fatal(err)
		}
		chosen := all[move.Y*v.Width+move.X]
		for _, other := range all {
			if chosen.Value != bots.Tie && (other.Value == bots.Tie || other.Distance > chosen.Distance) {
				t.Errorf("on %v it chose %+v over %+v", v, chosen, other)
			}
		}
	}
}

func TestTheSwapRuleNeedsNoTimeAndOnlyAppliesAtTheStart(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	v := gomokuBoard(15, 15, rules.Freestyle)
	bot := house(t, "nightmare", bots.Options{}).(bots.Swapper)
	if c, err := bot.FirstMove(ended, bots.Position{Game: after(t, v)}); err != nil || min(c.X, c.Y, 14-c.X, 14-c.Y) > 2 {
		t.Errorf("with no time it opened at %v, %v", c, err)
	}
	if swaps, err := bot.Swaps(ended, bots.Position{Game: after(t, v, 7, 7)}); err != nil || !swaps {
		t.Errorf("with no time it did not take the centre: %v", err)
	}
	later := bots.Position{Game: after(t, v, 7, 7, 8, 8)}
	_, first := bot.FirstMove(t.Context(), later)
	if _, second := bot.Swaps(t.Context(), later); first == nil || second == nil {
		t.Errorf("later in a game it answered %v and %v", first, second)
	}
}

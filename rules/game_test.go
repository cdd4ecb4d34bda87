package rules_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tictactoe/tictactoe/rules"
)

func newGame(t testing.TB, v rules.Variant) rules.Game {
	g, err := rules.New(v)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func play(t testing.TB, g rules.Game, moves ...rules.Cell) rules.Game {
	for _, move := range moves {
		var err error
		if g, err = g.Play(move); err != nil {
			t.Fatalf("%v on %q: %v", move, g.Rows(), err)
		}
	}
	return g
}

func TestIllegalMovesLeaveTheGameAsItWas(t *testing.T) {
	begun := play(t, rules.Game{}, rules.Cell{X: 1, Y: 1})
	won := playLine(t, begun.Variant(), []rules.Cell{{X: 0}, {X: 1}, {X: 2}})
	for _, test := range []struct {
		game rules.Game
		move rules.Cell
		want error
	}{
		{begun, rules.Cell{X: 1, Y: 1}, rules.ErrCellTaken},
		{begun, rules.Cell{X: 3}, rules.ErrOutsideBoard},
		{begun, rules.Cell{Y: 3}, rules.ErrOutsideBoard},
		{begun, rules.Cell{X: -1, Y: 1}, rules.ErrOutsideBoard},
		{begun, rules.Cell{X: math.MaxInt, Y: math.MinInt}, rules.ErrOutsideBoard},
		{won, rules.Cell{X: 2, Y: 2}, rules.ErrGameOver},
	} {
		if after, err := test.game.Play(test.move); !errors.Is(err, test.want) || after != test.game {
			t.Errorf("Play(%v) = %q, %v; want no change and %v", test.move, after.Rows(), err, test.want)
		}
	}
}

func TestAMoveAllocatesNothing(t *testing.T) {
	empty, moves := randomGame(t, 5, 1)
	if allocations := testing.AllocsPerRun(10, func() { play(t, empty, moves...) }); allocations != 0 {
		t.Errorf("a game took %v allocations", allocations)
	}
}

func TestCellsAndMarksInJSON(t *testing.T) {
	type move struct {
		Cell rules.Cell
		Mark rules.Mark
	}
	const text = `{"Cell":[2,9],"Mark":"O"}`
	want := move{rules.Cell{X: 2, Y: 9}, rules.O}
	if got, err := json.Marshal(want); string(got) != text {
		t.Errorf("Marshal = %s, %v", got, err)
	}
	var got move
	if err := json.Unmarshal([]byte(text), &got); got != want {
		t.Errorf("Unmarshal = %v, %v", got, err)
	}
	for _, bad := range []string{
		`{"Cell":[1]}`, `{"Cell":[1,2,3]}`, `{"Cell":[1,null]}`, `{"Cell":[1,2.5]}`, `{"Cell":null}`, `{"Mark":"x"}`,
	} {
		if json.Unmarshal([]byte(bad), &got) == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}

// randomGame returns an empty 10×10 board and the moves of a whole game on it.
func randomGame(t testing.TB, lineLength int, seed uint64) (empty rules.Game, moves []rules.Cell) {
	random := rand.New(rand.NewPCG(seed, 0))
	empty = newGame(t, rules.Variant{Width: 10, Height: 10, LineLength: lineLength})
	for g := empty; g.Status() == rules.Play; g = play(t, g, moves[len(moves)-1]) {
		free := g.LegalMoves()
		moves = append(moves, free[random.IntN(len(free))])
	}
	return empty, moves
}

// BenchmarkMove times a move and its win check on 10×10, over a thousand
// different games so that the branch predictor cannot learn them.
func BenchmarkMove(b *testing.B) {
	for _, lineLength := range []int{3, 5, 10} {
		var empty rules.Game
		var moves []rules.Cell
		for seed := range uint64(1000) {
			start, game := randomGame(b, lineLength, seed)
			empty, moves = start, append(moves, game...)
		}
		b.Run(empty.Variant().String(), func(b *testing.B) {
			b.ReportAllocs()
			g, next := empty, 0
			for b.Loop() {
				var err error
				if g, err = g.Play(moves[next]); err != nil {
					b.Fatal(err)
				}
				if g.Status() != rules.Play {
					g = empty
				}
				if next++; next == len(moves) {
					next = 0
				}
			}
		})
	}
}

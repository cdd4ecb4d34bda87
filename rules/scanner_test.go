package rules_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/rules"
)

// scanner is the rules written the plain way, to compare the bitboards with.
type scanner struct {
	rules.Variant
	rows [][]string
}

func newScanner(v rules.Variant) scanner {
	rows := make([][]string, v.Height)
	for y := range rows {
		rows[y] = make([]string, v.Width)
	}
	return scanner{v, rows}
}

var steps = []rules.Cell{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: -1, Y: 1}}

func (s scanner) at(x, y int) string {
	if x < 0 || y < 0 || x >= s.Width || y >= s.Height {
		return ""
	}
	return s.rows[y][x]
}

// lines returns each whole run of a mark that is long enough to win.
func (s scanner) lines(mark string) (lines [][]rules.Cell) {
	for _, step := range steps {
		for n := range s.Width * s.Height {
			x, y := n%s.Width, n/s.Width
			if s.at(x-step.X, y-step.Y) == mark {
				continue
			}
			var run []rules.Cell
			for ; s.at(x, y) == mark; x, y = x+step.X, y+step.Y {
				run = append(run, rules.Cell{X: x, Y: y})
			}
			if len(run) >= s.LineLength {
				lines = append(lines, run)
			}
		}
	}
	return lines
}

func (s scanner) free() (cells []rules.Cell) {
	for y, row := range s.rows {
		for x, mark := range row {
			if mark == "" {
				cells = append(cells, rules.Cell{X: x, Y: y})
			}
		}
	}
	return cells
}

func TestRandomGamesAgreeWithAPlainScanner(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	for i, v := range rules.Variants() {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		for range 8 {
			playBesideScanner(t, v, random)
		}
	}
}

func playBesideScanner(t *testing.T, v rules.Variant, random *rand.Rand) {
	g, plain := newGame(t, v), newScanner(v)
	for mover := rules.X; ; mover = mover.Other() {
		free := plain.free()
		if g.Status() != rules.Play || g.Turn() != mover || !slices.Equal(g.LegalMoves(), free) {
			t.Fatalf("%v %q: status %v, turn %v, moves %v", v, plain.rows, g.Status(), g.Turn(), g.LegalMoves())
		}
		move := free[random.IntN(len(free))]
		g, plain.rows[move.Y][move.X] = play(t, g, move), mover.String()

		if read, err := rules.FromRows(plain.rows, v.LineLength); read != g || !reflect.DeepEqual(g.Rows(), plain.rows) {
			t.Fatalf("%v %q: Rows gives %q, and FromRows %q, %v", v, plain.rows, g.Rows(), read.Rows(), err)
		}
		if lines := plain.lines(mover.String()); lines != nil {
			wantResult(t, g, rules.Win, mover, lines[0])
			return
		}
		if len(free) == 1 {
			wantResult(t, g, rules.Tie, rules.Empty, nil)
			return
		}
	}
}

// Random play seldom makes a long line, so every line is also drawn outright.
func TestEveryLineOfEveryVariantWins(t *testing.T) {
	for _, v := range rules.Variants() {
		for _, step := range steps {
			for _, start := range newScanner(v).free() {
				line := make([]rules.Cell, v.LineLength)
				for i := range line {
					line[i] = rules.Cell{X: start.X + i*step.X, Y: start.Y + i*step.Y}
				}
				if v.Contains(line[len(line)-1]) {
					wantResult(t, playLine(t, v, line), rules.Win, rules.X, line)
				}
			}
		}
	}
}

// playLine has X mark a line while O, with one mark fewer, plays elsewhere.
func playLine(t *testing.T, v rules.Variant, line []rules.Cell) rules.Game {
	g := newGame(t, v)
	elsewhere := slices.DeleteFunc(g.LegalMoves(), func(c rules.Cell) bool { return slices.Contains(line, c) })
	for i, cell := range line[1:] {
		g = play(t, g, cell, elsewhere[i])
	}
	return play(t, g, line[0])
}

func wantResult(t *testing.T, g rules.Game, status rules.Status, winner rules.Mark, line []rules.Cell) {
	t.Helper()
	if g.Status() != status || g.Winner() != winner || !slices.Equal(g.Line(), line) {
		t.Fatalf("%v %q: got %v %v %v, want %v %v %v",
			g.Variant(), g.Rows(), g.Status(), g.Winner(), g.Line(), status, winner, line)
	}
	if g.Turn() != rules.Empty || g.LegalMoves() != nil {
		t.Fatalf("%q is over, but has turn %v and moves %v", g.Rows(), g.Turn(), g.LegalMoves())
	}
}

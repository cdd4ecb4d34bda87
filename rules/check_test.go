package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/rules"
)

const (
	oBegan    = "Player one must start the game"
	outOfTurn = "Players take turns making moves"
	afterXWon = "Player two played after game was already won"
	afterOWon = "Player one played after game was already won"
)

// drawn reads a board such as "XO./.X./...".
func drawn(picture string) (rows [][]string) {
	for line := range strings.SplitSeq(picture, "/") {
		var row []string
		for _, cell := range line {
			row = append(row, strings.Trim(string(cell), "."))
		}
		rows = append(rows, row)
	}
	return rows
}

func TestCheckGivesTheFirstErrorThatApplies(t *testing.T) {
	for _, test := range []struct {
		board      string
		lineLength int
		want       string
	}{
		{".../.../...", 3, "PLAY"},
		{"XOX/O.O/XOX", 3, "PLAY"},
		{"XXO/OOX/XOX", 3, "TIE"},
		{"XXX/XOO/XOO", 3, "WIN"},
		{"XXXXX/OO.OO/.....", 3, "WIN"},
		{"O../.../...", 3, oBegan},
		{"OOO/.../...", 3, oBegan},
		{"XOX/.X./...", 3, outOfTurn},
		{"XXX/.../...", 3, outOfTurn},
		{"XOO/.../...", 3, outOfTurn},
		{"XXX/.../OOO", 3, afterXWon},
		{"XXX/X../OOO", 3, afterOWon},
		{"XXXXXX/OO.OO./O.....", 3, afterXWon},
		{"OOOOOO/XX.XX./X....X", 3, afterOWon},
		{"x../...", 9, "the height must be 3 to 10 rows, not 2"},
		{"x./../...", 9, "the width must be 3 to 10 cells, not 2"},
		{"x........../.../...", 9, "the width must be 3 to 10 cells, not 11"},
		{"x../.../....", 9, "the rows are uneven: row 1 has 3 cells and row 3 has 4"},
		{"x.../..../....", 4, "the line length must be at least 3 and at most the shorter side, 3, not 4"},
		{"O../..x/...", 3, `row 2, cell 3 must be "", "X" or "O", not "x"`},
	} {
		want := rules.Verdict{Status: rules.Error, Error: test.want}
		if strings.ToUpper(test.want) == test.want {
			want = rules.Verdict{Status: rules.Status(test.want)}
		}
		if got := rules.Check(drawn(test.board), test.lineLength); got != want {
			t.Errorf("%s gave %v, want %v", test.board, got, want)
		}
	}
	if got := rules.Check(nil, 3); got.Status != rules.Error {
		t.Errorf("no board gave %v", got)
	}
}

func TestOfAllFillingsExactlyThoseThatPlayReachesAreValid(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	classic := rules.Game{}.Variant()
	reached := map[string]rules.Status{}
	for g := range reachable(t, classic) {
		reached[fmt.Sprintf("%q", g.Rows())] = g.Status()
	}
	for filling := range 19683 {
		board := newScanner(classic).rows
		for i := range 9 {
			board[i/3][i%3], filling = rules.Mark(filling%3).String(), filling/3
		}
		want, ok := reached[fmt.Sprintf("%q", board)]
		if !ok {
			want = rules.Error
		}
		if got := rules.Check(board, 3); got.Status != want || ok != (got.Error == "") {
			t.Fatalf("%q gave %v, want %v", board, got, want)
		}
	}
}

// inferWinner is the last rule as it is worded, for a board whose counts are right.
func (s scanner) inferWinner(last, other string) rules.Verdict {
	blame := map[string]rules.Verdict{"X": {Status: rules.Error, Error: afterXWon}, "O": {Status: rules.Error, Error: afterOWon}}
	if s.lines(other) != nil {
		return blame[other]
	}
	runs := s.lines(last)
	switch {
	case runs == nil && s.free() == nil:
		return rules.Verdict{Status: rules.Tie}
	case runs == nil:
		return rules.Verdict{Status: rules.Play}
	}
	common := slices.Clone(runs[0])
	for _, run := range runs {
		for i := range len(run) - s.LineLength + 1 {
			common = slices.DeleteFunc(common, func(c rules.Cell) bool { return !slices.Contains(run[i:i+s.LineLength], c) })
		}
	}
	if len(common) == 0 {
		return blame[last]
	}
	return rules.Verdict{Status: rules.Win}
}

func TestBoardsThatWerePlayedPastTheirEndAgreeWithAPlainScanner(t *testing.T) {
	seen := map[rules.Verdict]int{}
	for i, v := range rules.Variants() {
		random := rand.New(rand.NewPCG(2, uint64(i)))
		plain, last := newScanner(v), rules.O
		for _, n := range random.Perm(v.Width * v.Height) {
			last = last.Other()
			plain.rows[n/v.Width][n%v.Width] = last.String()
			columns := newScanner(rules.Variant{Width: v.Height, Height: v.Width}).rows
			for cell := range v.Width * v.Height {
				columns[cell%v.Width][cell/v.Width] = plain.rows[cell/v.Width][cell%v.Width]
			}

			want := plain.inferWinner(last.String(), last.Other().String())
			if got := rules.Check(plain.rows, v.LineLength); got != want || rules.Check(columns, v.LineLength) != want {
				t.Fatalf("%v %q gave %v, want %v also by columns", v, plain.rows, got, want)
			}
			seen[want]++
		}
	}
	if len(seen) != 5 {
		t.Errorf("only these verdicts came up: %v", seen)
	}
}

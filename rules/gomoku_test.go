package rules_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/rules"
)

// hasFive reads every line of a board as text, and shares no code with the package.
func hasFive(rows [][]string, rule rules.Rule, side string) bool {
	lines := map[[2]int]string{}
	for y, row := range rows {
		for x, cell := range row {
			for direction, line := range []int{y, x, x - y, x + y} {
				lines[[2]int{direction, line}] += map[bool]string{true: "#", false: " "}[cell == side]
			}
		}
	}
	for _, line := range lines {
		if slices.ContainsFunc(strings.Fields(line), func(run string) bool { return len(run) == 5 || len(run) > 5 && rule == rules.Freestyle }) {
			return true
		}
	}
	return false
}

func TestRandomGamesOfGomokuEndAtTheirFirstWinningLine(t *testing.T) {
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 0))
		v := rules.Variant{Width: 11 + random.IntN(10), Height: 5 + random.IntN(16), LineLength: 5, Rule: rules.Freestyle + rules.Rule(seed%2)}
		g, _ := rules.New(v)
		for g.Status() == rules.Play {
			free, mover := g.LegalMoves(), g.Turn()
			cell := free[random.IntN(len(free))]
			g, _ = g.Play(cell)
			if won := hasFive(g.Rows(), v.Rule, mover.String()); won != (g.Winner() == mover) || won != slices.Contains(g.Line(), cell) {
				t.Fatalf("on %v after %v the winner is %q, by %v:\n%v", v, cell, g.Winner(), g.Line(), g)
			}
			if read, err := v.Rule.FromRows(g.Rows(), 5); read != g || err != nil {
				t.Fatalf("on %v its own rows give %v:\n%v", v, err, g)
			}
		}
		var decoded rules.Game
		encoded, _ := json.Marshal(g)
		if err := json.Unmarshal(encoded, &decoded); decoded != g || err != nil {
			t.Errorf("%s gives %v", encoded, err)
		}
	}
}

func TestAFullBoardOfTwentyIsATie(t *testing.T) {
	rows := make([][]string, 20)
	for y := range rows {
		for x := range 20 {
			rows[y] = append(rows[y], []string{"X", "O"}[(x/2+y)%2])
		}
	}
	if verdict := rules.Freestyle.Check(rows, 5); verdict.Status != rules.Tie {
		t.Errorf("the verdict is %v", verdict)
	}
}

// withScatteredOs puts X's rows in the corner of a 15×15 board, with O's marks far from them.
func withScatteredOs(drawing string, xMovedLast bool) [][]string {
	empty, _ := rules.New(rules.Variant{Rule: rules.Exact}.WithDefaults())
	rows, os := empty.Rows(), strings.Count(drawing, "X")
	for y, row := range strings.Split(drawing, "/") {
		for x, cell := range row {
			rows[y][x] = strings.Trim(string(cell), ".")
		}
	}
	if xMovedLast {
		os--
	}
	for i := range os {
		rows[14-2*(i/7)][2*(i%7)] = "O"
	}
	return rows
}

func TestWhichBoardsOfGomokuCanBeReached(t *testing.T) {
	const late = "ERROR"
	for _, test := range []struct {
		drawing          string
		xMovedLast       bool
		freestyle, exact rules.Status
	}{
		{"XXXXX", true, rules.Win, rules.Win},
		{"XXXXX", false, late, late},
		{"XXXXXX", true, rules.Win, rules.Play},
		{"XXXXXX", false, late, rules.Play},
		{"XXXXXXXXX", true, rules.Win, rules.Play},
		{"XXXXXXXXXXX", true, late, rules.Play},
		{"XXXXX.XXXXX", true, late, late},
		{"XXXXXX.XXXXX", true, late, rules.Win},
		{"XXXXX/X/X/X/X", true, rules.Win, rules.Win},
		{"XXXXXX/X/X/X/X", true, late, rules.Win},
		// The two fives share only the corner. Without it, a diagonal of six is a five.
		{"XXXXX/XX/X.X/X..X/X...X/.....X", true, late, late},
		{"XXXXX/XX/X.X/X..X/X...X/.....X/......X", true, late, rules.Win},
	} {
		for rule, want := range map[rules.Rule]rules.Status{rules.Freestyle: test.freestyle, rules.Exact: test.exact} {
			got := rule.Check(withScatteredOs(test.drawing, test.xMovedLast), 5)
			if got.Status != want || want == late && got.Error != "Player two played after game was already won" {
				t.Errorf("%v, %+v: the verdict is %v", rule, test, got)
			}
		}
	}
}

func TestCanWinAtExactFiveAgreesWithEveryContinuation(t *testing.T) {
	var reaches func(g rules.Game, side rules.Mark) bool
	reaches = func(g rules.Game, side rules.Mark) bool {
		return g.Winner() == side || slices.ContainsFunc(g.LegalMoves(), func(c rules.Cell) bool {
			next, _ := g.Play(c)
			return reaches(next, side)
		})
	}
	answers := map[bool]int{}
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		g, _ := rules.New(rules.Variant{Width: 7, Height: 6, LineLength: 5, Rule: rules.Exact})
		for free := g.LegalMoves(); len(free) > 5; free = g.LegalMoves() {
			g, _ = g.Play(free[random.IntN(len(free))])
		}
		for _, side := range []rules.Mark{rules.X, rules.O} {
			answers[g.CanWin(side)]++
			if g.CanWin(side) != reaches(g, side) {
				t.Fatalf("CanWin(%v) is %t:\n%v", side, g.CanWin(side), g)
			}
		}
	}
	if min(answers[true], answers[false]) < 100 {
		t.Errorf("the answers were %v", answers)
	}
}

func TestTheBoardsOfEachRule(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                                    `{"width":3,"height":3,"lineLength":3}`,
		`{"rule":"exact"}`:                      `{"width":15,"height":15,"lineLength":5,"rule":"exact"}`,
		`{"rule":"exact","width":5,"height":5}`: `{"width":5,"height":5,"lineLength":5,"rule":"exact"}`,
		`{"rule":"freestyle","width":20}`:       `{"width":20,"height":15,"lineLength":5,"rule":"freestyle"}`,
		`{"rule":"freestyle","width":10,"height":10}`:              `{"width":10,"height":10,"lineLength":5}`,
		`{"rule":"freestyle","width":4,"height":10}`:               "the width must be 5 to 20 cells, not 4",
		`{"rule":"freestyle","height":21}`:                         "the height must be 5 to 20 rows, not 21",
		`{"rule":"freestyle","width":9,"height":9,"lineLength":4}`: "under the freestyle rule the line length must be 5, not 4",
		`{"rule":"renju"}`:                                         `the rule must be freestyle or exact, not "renju"`,
		`{"width":15,"height":15,"lineLength":5}`:                  "the height must be 3 to 10 rows, not 15",
	} {
		var v rules.Variant
		err := json.Unmarshal([]byte(text), &v)
		if err == nil {
			err = v.WithDefaults().Validate()
		}
		got, _ := json.Marshal(v.WithDefaults())
		if err != nil {
			got = fmt.Append(nil, err)
		}
		if named, _ := rules.ParseVariant(v.WithDefaults().Name()); err == nil && named != v.WithDefaults() {
			t.Errorf("the name of %s gives %+v", text, named)
		}
		if string(got) != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

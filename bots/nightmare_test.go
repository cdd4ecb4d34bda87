package bots_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

var update = flag.Bool("update", false, "rewrite the table of values in docs/bots.md")

func board(width, height, lineLength int) rules.Game {
	game, err := rules.New(rules.Variant{Width: width, Height: height, LineLength: lineLength})
	if err != nil {
		panic(err)
	}
	return game
}

// reply returns the game after a house bot's move.
func reply(t testing.TB, name string, options bots.Options, game rules.Game) rules.Game {
	bot, err := bots.House(name, options)
	if err != nil {
		t.Fatal(err)
	}
	move, err := bot.Move(t.Context(), bots.Position{Game: game})
	if err == nil {
		game, err = game.Play(move)
	}
	if err != nil {
		t.Fatalf("%s played %v at %q: %v", name, move, game.Rows(), err)
	}
	return game
}

// With a budget of one node, only the proof keeps it from losing.
func TestNightmareLosesToNoSequenceOfMoves(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	t.Parallel()
	for _, empty := range []rules.Game{board(3, 3, 3), board(4, 4, 4)} {
		for _, side := range []rules.Mark{rules.X, rules.O} {
			seen := map[rules.Game]bool{}
			var explore func(rules.Game)
			explore = func(game rules.Game) {
				switch {
				case seen[game]:
				case game.Winner() == side.Other():
					t.Fatalf("%v lost at %q", side, game.Rows())
				case game.Turn() == side:
					seen[game] = true
					explore(reply(t, "nightmare", bots.Options{Seed: uint64(len(seen)), Nodes: 1}, game))
				default:
					seen[game] = true
					for _, move := range game.LegalMoves() {
						next, _ := game.Play(move)
						explore(next)
					}
				}
			}
			explore(empty)
		}
	}
}

func TestNightmareNeverDoesWorseThanTheValue(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	t.Parallel()
	for i, v := range rules.Variants() {
		value := bots.Proved(v)
		for _, side := range []rules.Mark{rules.X, rules.O} {
			if value == bots.Unknown || value == bots.Win && side == rules.O {
				continue // nothing is promised
			}
			for _, opponent := range []string{"random", "medium", "hard"} {
				game := board(v.Width, v.Height, v.LineLength)
				for game.Status() == rules.Play {
					name, options := opponent, bots.Options{Seed: uint64(i), Nodes: 500}
					if game.Turn() == side {
						name, options.Nodes = "nightmare", 1
					}
					game = reply(t, name, options, game)
				}
				if game.Winner() == side.Other() || value == bots.Win && game.Winner() != side {
					t.Errorf("%v: as %v against %s it reached %q", v, side, opponent, game.Rows())
				}
			}
		}
	}
}

func TestNightmarePlaysForAWinWhereNoneIsPromised(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	t.Parallel()
	for _, empty := range []rules.Game{board(3, 3, 3), board(7, 7, 5), board(10, 10, 6), board(6, 6, 4)} {
		wins := 0
		for seed := range uint64(10) {
			game := empty
			for game.Status() == rules.Play {
				name := map[rules.Mark]string{rules.X: "random", rules.O: "nightmare"}[game.Turn()]
				game = reply(t, name, bots.Options{Seed: seed, Nodes: 3000}, game)
			}
			if game.Winner() == rules.O {
				wins++
			}
		}
		if wins < 7 {
			t.Errorf("%v: as O against random it won %d of 10", empty.Variant(), wins)
		}
	}
}

func TestNightmareLeavesADefenceForAWinByAQuietMove(t *testing.T) {
	t.Parallel()
	for _, picture := range []string{"..X../...../.XOO./...../....X", ".O../..../..X./XX.O/OO.X/..../..../...."} {
		var rows [][]string
		for row := range strings.SplitSeq(picture, "/") {
			rows = append(rows, strings.Split(row, ""))
			for x, cell := range rows[len(rows)-1] {
				rows[len(rows)-1][x] = strings.Trim(cell, ".")
			}
		}
		game, err := rules.FromRows(rows, 4)
		side, nodes := game.Turn(), 200_000
		for ; err == nil && game.Status() == rules.Play; nodes = 1 { // and it needs no budget to go on
			if game = reply(t, "nightmare", bots.Options{Nodes: nodes}, game); game.Status() == rules.Play {
				game = reply(t, "hard", bots.Options{Nodes: 50_000}, game)
			}
		}
		if err != nil || game.Winner() != side {
			t.Errorf("%s ended at %q, %v", picture, game.Rows(), err)
		}
	}
}

func TestNightmareVariesByItsSeedAndRepeatsWithIt(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	t.Parallel()
	for _, empty := range []rules.Game{board(3, 3, 3), board(6, 6, 4), board(6, 5, 4), board(8, 8, 6), board(10, 10, 5)} {
		openings := map[rules.Game]bool{}
		for seed := range uint64(16) {
			options := bots.Options{Seed: seed, Nodes: 2000}
			play := func() rules.Game { return reply(t, "nightmare", options, reply(t, "nightmare", options, empty)) }
			if openings[play()] = true; !openings[play()] {
				t.Errorf("%v: seed %d did not repeat", empty.Variant(), seed)
			}
		}
		if len(openings) < 2 {
			t.Errorf("%v: it has only one opening", empty.Variant())
		}
	}
}

func TestSolveAgreesWithTheProofsOnEveryEmptyBoard(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	t.Parallel()
	for _, v := range rules.Variants() {
		solution, err := bots.Solve(t.Context(), board(v.Width, v.Height, v.LineLength), bots.Options{Nodes: 100})
		if solution.Value != bots.Proved(v) || !v.Contains(solution.Move) {
			t.Errorf("%v gave %v, %v; want %s", v, solution, err, bots.Proved(v))
		}
	}
}

// A value that Solve gives must hold up one move later, whoever made that move.
func TestSolveNeverContradictsItself(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	t.Parallel()
	worth := map[bots.Value]int{bots.Win: 1, bots.Tie: 0, bots.Loss: -1}
	given := map[bots.Value]int{}
	for _, empty := range []rules.Game{board(4, 4, 3), board(5, 5, 4), board(4, 6, 4), board(6, 5, 4), board(6, 6, 5), board(7, 7, 4)} {
		for seed := range uint64(6) {
			options := bots.Options{Seed: seed, Nodes: 2000}
			before, followed := bots.Solution{Value: bots.Unknown}, false
			for game, ply := empty, uint64(0); game.Status() == rules.Play; ply++ {
				now, _ := bots.Solve(t.Context(), game, options)
				given[now.Value]++
				if gain := worth[before.Value] + worth[now.Value]; before.Value != bots.Unknown && now.Value != bots.Unknown &&
					(gain < 0 || gain > 0 && followed) {
					t.Fatalf("%v was followed by %v at %q", before, now, game.Rows())
				}
				if before, followed = now, (ply+seed)%5 != 0; followed {
					game, _ = game.Play(now.Move)
				} else {
					game = reply(t, "random", options, game)
				}
			}
		}
	}
	if len(given) != 4 {
		t.Errorf("the values given were %v", given)
	}
}

func ExampleSolve() {
	game, _ := rules.FromRows([][]string{
		{"X", "", ""},
		{"", "", ""},
		{"", "", ""},
	}, 3)
	solution, _ := bots.Solve(context.Background(), game, bots.Options{})
	fmt.Println(solution.Value, solution.Move)
	// Output: TIE {1 1}
}

// valueTable has a row for each width and line length, and a column for each
// height.
func valueTable() string {
	var table strings.Builder
	table.WriteString("| Line | Short side | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 |\n|" + strings.Repeat(" --- |", 10) + "\n")
	words := map[bots.Value]string{bots.Win: "X", bots.Tie: "tie", bots.Unknown: "?"}
	for length := rules.MinSize; length <= rules.MaxSize; length++ {
		for short := length; short <= rules.MaxSize; short++ {
			fmt.Fprintf(&table, "| %d | %d |", length, short)
			for long := rules.MinSize; long <= rules.MaxSize; long++ {
				if long >= short {
					table.WriteString(" " + words[bots.Proved(rules.Variant{Width: short, Height: long, LineLength: length})])
				}
				table.WriteString(" |")
			}
			table.WriteString("\n")
		}
	}
	return table.String()
}

func TestTheManualsTableIsThatOfTheProofs(t *testing.T) {
	const file = "../docs/bots.md"
	manual, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if *update {
		manual = regexp.MustCompile(`\| Line \| Short.*\n(\|.*\n)*`).ReplaceAllLiteral(manual, []byte(valueTable()))
		err = os.WriteFile(file, manual, 0o644)
	}
	if err != nil || !strings.Contains(strings.ReplaceAll(string(manual), "\r", ""), valueTable()) {
		t.Errorf("run go test ./bots -run Manual -update (%v)", err)
	}
}

func TestTheProvedValuesAreTheKnownOnes(t *testing.T) {
	counts := map[bots.Value]int{}
	for _, v := range rules.Variants() {
		if turned := bots.Proved(rules.Variant{Width: v.Height, Height: v.Width, LineLength: v.LineLength}); turned != bots.Proved(v) {
			t.Errorf("%v is %s, and on its side %s", v, bots.Proved(v), turned)
		}
		if v.Width <= v.Height {
			counts[bots.Proved(v)]++
		}
	}
	if got := fmt.Sprint(counts); got != "map[TIE:54 UNKNOWN:9 WIN:57]" {
		t.Error(got)
	}
}

package gomoku

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func empty(width, height int, rule rules.Rule) rules.Game {
	return must(rules.New(rules.Variant{Width: width, Height: height, LineLength: 5, Rule: rule}))
}

// scattered makes up to so many random moves, none of which ends the game.
func scattered(game rules.Game, moves int, random *rand.Rand) rules.Game {
	v := game.Variant()
	for tries := 20 * moves; moves > 0 && tries > 0; tries-- {
		next, err := game.Play(rules.Cell{X: random.IntN(v.Width), Y: random.IntN(v.Height)})
		if err == nil && next.Status() == rules.Play {
			game = next
			moves--
		}
	}
	return game
}

func loaded(game rules.Game) *board {
	b := new(board)
	b.load(game, fitted())
	return b
}

func TestTheShapesOfLines(t *testing.T) {
	for _, c := range []struct {
		line             string // * is the free cell, and the edges are at both ends
		freestyle, exact shape
	}{
		{"XX*XX", five, five},
		{"XXX*XX", five, dead},
		{".XX*X.", openFour, openFour},
		{"X.XX*X..", openFour, four},
		{"X.X*X.X", openFour, openFour},
		{"OXX*X.", four, four},
		{"..X*X..", wideThree, wideThree},
		{"O.X*X..", openThree, openThree},
		{".X.*X.", openThree, openThree},
		{"O.X*X.O", three, three},
		{"...X*...", widestTwo, widestTwo},
		{"X*...", two, two},
		{".....*.....", wideOne, wideOne},
		{"*....", one, one},
		{"OXX*XO", dead, dead},
	} {
		line, place := uint64(1<<64-1), 0
		for i, letter := range c.line {
			line ^= (3 ^ map[rune]uint64{'X': 1, 'O': 2}[letter]) << (2 * (i + margin))
			if letter == '*' {
				place = i
			}
		}
		freestyle, exact := freestyleShapes(), exactShapes()
		if a, b := freestyle.at(line, place, 0), exact.at(line, place, 0); a != c.freestyle || b != c.exact {
			t.Errorf("%s is %d in freestyle and %d in exact five, want %d and %d", c.line, a, b, c.freestyle, c.exact)
		}
	}
}

func TestTheBoardAgreesWithTheRulesAfterEachMoveAndUndo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, game := range []rules.Game{
		empty(5, 5, rules.Classic), empty(10, 7, rules.Classic), empty(9, 9, rules.Exact),
		empty(20, 20, rules.Freestyle), empty(20, 20, rules.Exact), empty(5, 20, rules.Exact), empty(17, 6, rules.Freestyle),
	} {
		b, games := loaded(game), []rules.Game{game}
		check := func(game rules.Game) {
			want := loaded(game)
			if want.recent = b.recent; b.totals != want.totals || b.patterns != want.patterns || b.flags != want.flags || b.lines != want.lines {
				t.Fatalf("the board differs from a new one at\n%v", game)
			}
		}
		for {
			var wins, others []move
			for _, c := range game.LegalMoves() {
				if status := must(game.Play(c)).Status(); status == rules.Win {
					wins = append(wins, move(cellAt(c)))
				} else if status == rules.Play {
					others = append(others, move(cellAt(c)))
				}
			}
			if got := b.appendFives(nil, b.turn); !slices.Equal(got, wins) || b.count(b.turn, fives) != len(wins) {
				t.Fatalf("it lists the wins %v, want %v, at\n%v", got, wins, game)
			}
			if len(others) == 0 {
				break
			}
			c := others[random.IntN(len(others))].cell()
			b.play(c)
			game = must(game.Play(c.coords()))
			games = append(games, game)
			check(game)
		}
		for _, game := range slices.Backward(games[:len(games)-1]) {
			b.undo()
			check(game)
		}
	}
}

func TestTheBuiltInWeightsAreWhole(t *testing.T) {
	w := must(ParseWeights(fittedWeights))
	for _, p := range Patterns() {
		if _, ok := w.Patterns[p]; !ok {
			t.Fatalf("pattern %04x has no weight", p)
		}
	}
	for _, text := range []string{"0001 1 2\n3\n", "zz 1 2 3 4\n", "ff 1 2\n"} {
		if _, err := ParseWeights(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

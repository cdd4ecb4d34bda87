package bots_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// contestant is a house bot with its settings.
type contestant struct {
	name string
	bots.Options
}

func (c contestant) play(t testing.TB, game rules.Game) rules.Game {
	t.Helper()
	strategy, err := bots.House(c.name, c.Options)
	if err != nil {
		t.Fatal(err)
	}
	move, err := strategy.Move(t.Context(), bots.Position{Game: game})
	next, illegal := game.Play(move)
	if err := errors.Join(err, illegal); err != nil {
		t.Fatalf("%s on %q: %v", c.name, game.Rows(), err)
	}
	return next
}

// winnerOf plays a game out.
func winnerOf(t testing.TB, game rules.Game, x, o contestant) rules.Mark {
	for game.Status() == rules.Play {
		if game.Turn() == rules.X {
			game = x.play(t, game)
		} else {
			game = o.play(t, game)
		}
	}
	return game.Winner()
}

// balancedOpening scatters four marks on 10×10 of 5, away from the edges, until
// a search finds no win for either side.
func balancedOpening(t testing.TB, seed uint64) rules.Game {
	random := rand.New(rand.NewPCG(seed, 0))
	for {
		game, _ := rules.New(rules.Variant{Width: 10, Height: 10, LineLength: 5})
		for len(game.LegalMoves()) > 96 {
			game, _ = game.Play(rules.Cell{X: 1 + random.IntN(8), Y: 1 + random.IntN(8)}) // a taken cell changes nothing
		}
		if search.Best(t.Context(), search.Request{Game: game, Nodes: 100_000}).Value == search.Unknown {
			return game
		}
	}
}

// record is one bot's results against another.
type record struct {
	wins, ties, losses int
}

func (r *record) add(winner, side rules.Mark) {
	switch winner {
	case side:
		r.wins++
	case rules.Empty:
		r.ties++
	default:
		r.losses++
	}
}

func (r *record) percent() float64 {
	return 100 * (float64(r.wins) + float64(r.ties)/2) / float64(r.wins+r.ties+r.losses)
}

// pairedMatch plays each of so many openings from both sides.
func pairedMatch(t testing.TB, upper, lower string, openings uint64, nodes int) (r record) {
	for seed := range openings {
		opening, options := balancedOpening(t, seed), bots.Options{Seed: seed, Nodes: nodes}
		a, b := contestant{upper, options}, contestant{lower, options}
		r.add(winnerOf(t, opening, a, b), rules.X)
		r.add(winnerOf(t, opening, b, a), rules.O)
	}
	return r
}

// BenchmarkLadder plays each bot against the one below it on 10×10 of 5.
func BenchmarkLadder(b *testing.B) {
	const openings, nodes = 25, 100_000
	names := bots.HouseNames()
	for i, name := range names[1:] {
		b.Run(name+"_against_"+names[i], func(b *testing.B) {
			var r record
			for b.Loop() {
				r = pairedMatch(b, name, names[i], openings, nodes)
			}
			b.ReportMetric(r.percent(), "%score")
			b.ReportMetric(float64(r.wins), "wins")
			b.ReportMetric(float64(r.ties), "ties")
			b.ReportMetric(float64(r.losses), "losses")
			goal := 75.0
			if names[i] == "hard" { // between such strong bots, this board leaves little room
				goal = 55
			}
			if r.percent() < goal {
				b.Errorf("%+v is below %v%%", r, goal)
			}
		})
	}
}

func TestEachStepOfTheLadderBeatsTheOneBelow(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	for _, step := range [][2]string{{"easy", "random"}, {"medium", "easy"}, {"hard", "medium"}} {
		if r := pairedMatch(t, step[0], step[1], 5, 10_000); r.percent() < 75 {
			t.Errorf("%s against %s: %+v", step[0], step[1], r)
		}
	}
}

func TestEasyAndMediumFinishAGameOnEveryVariant(t *testing.T) {
	var r record
	for _, v := range rules.Variants() {
		game, _ := rules.New(v)
		r.add(winnerOf(t, game, contestant{name: "medium"}, contestant{name: "easy"}), rules.X)
	}
	if r.wins < 10*r.losses || r.wins == 0 {
		t.Errorf("medium had %+v", r)
	}
}

func TestNoBotMovesInAFinishedGame(t *testing.T) {
	for _, name := range bots.HouseNames() {
		strategy, _ := bots.House(name, bots.Options{})
		if _, err := strategy.Move(t.Context(), bots.Position{Game: keypad(1, 4, 2, 5, 3)}); !errors.Is(err, rules.ErrGameOver) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// keypad plays moves on 3×3, whose cells are numbered as on a telephone.
func keypad(keys ...int) (game rules.Game) {
	for _, key := range keys {
		game, _ = game.Play(rules.Cell{X: (key - 1) % 3, Y: (key - 1) / 3})
	}
	return game
}

func TestHowOftenEasyAndMediumSeeTheRightMove(t *testing.T) {
	for _, c := range []struct {
		bot, does   string
		from, to    rules.Game
		least, most int // times in 1000
	}{
		{"easy", "wins", keypad(1, 4, 2, 5), keypad(1, 4, 2, 5, 3), 1000, 1000},
		{"easy", "blocks", keypad(1, 5, 2), keypad(1, 5, 2, 3), 750, 900},
		{"medium", "wins", keypad(1, 4, 2, 5), keypad(1, 4, 2, 5, 3), 1000, 1000},
		{"medium", "blocks", keypad(1, 5, 2), keypad(1, 5, 2, 3), 1000, 1000},
		{"medium", "forks", keypad(2, 8, 4, 6), keypad(2, 8, 4, 6, 1), 1000, 1000},
		{"medium", "stops a fork", keypad(2, 5, 4), keypad(2, 5, 4, 1), 1000, 1000},
		{"medium", "takes the most lines", keypad(), keypad(5), 1000, 1000},
	} {
		times := 0
		for seed := range uint64(1000) {
			if (contestant{c.bot, bots.Options{Seed: seed}}).play(t, c.from) == c.to {
				times++
			}
		}
		if times < c.least || times > c.most {
			t.Errorf("%s %s %d times in 1000", c.bot, c.does, times)
		}
	}
}

// childsMove completes a line or blocks one, and otherwise plays anywhere.
func childsMove(game rules.Game, random *rand.Rand) rules.Game {
	moves := game.LegalMoves()
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	choice, _ := game.Play(moves[0])
	for _, move := range moves {
		next, _ := game.Play(move)
		if next.Status() == rules.Win {
			return next
		}
		if winsAtOnce(choice) {
			choice = next
		}
	}
	return choice
}

func winsAtOnce(game rules.Game) bool {
	for _, move := range game.LegalMoves() {
		if next, _ := game.Play(move); next.Status() == rules.Win {
			return true
		}
	}
	return false
}

func TestAChildBeatsEasyMoreOftenThanNot(t *testing.T) {
	var r record
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(1000) {
		game, child := rules.Game{}, rules.X+rules.Mark(seed%2)
		for game.Status() == rules.Play {
			if game.Turn() == child {
				game = childsMove(game, random)
			} else {
				game = contestant{"easy", bots.Options{Seed: seed}}.play(t, game)
			}
		}
		r.add(game.Winner(), child)
	}
	if r.wins <= r.losses || r.wins < 250 {
		t.Errorf("the child had %+v", r)
	}
}

func TestOppositeCornersBeatMedium(t *testing.T) {
	for seed := range uint64(20) {
		medium := contestant{"medium", bots.Options{Seed: seed}}
		game, err := medium.play(t, keypad(1)).Play(rules.Cell{X: 2, Y: 2})
		if err != nil || winnerOf(t, game, medium, medium) != rules.X {
			t.Errorf("with seed %d, medium holds %q: %v", seed, game.Rows(), err)
		}
	}
}

package tournament

import (
	"context"
	"flag"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var selfPlayNodes = flag.Int("nodes", 100_000, "for each move of BenchmarkOpenings")

var (
	sixOfFour = rules.Variant{Width: 6, Height: 6, LineLength: 4}
	tenOfFive = rules.Variant{Width: 10, Height: 10, LineLength: 5}
	fifteen   = rules.Variant{Rule: rules.Freestyle}.WithDefaults()
)

func seededOpenings(t testing.TB, v rules.Variant, seed int64, book [][]rules.Cell) *Openings {
	settings, err := Settings{Entrants: []string{"a", "b"}, Variant: v, Seed: &seed}.Completed()
	if err != nil {
		t.Fatal(err)
	}
	return NewOpenings(settings, book, func(_ context.Context, search func()) bool { search(); return true })
}

func positionAfter(v rules.Variant, moves []rules.Cell) rules.Game {
	game, _ := rules.New(v)
	for _, move := range moves {
		game, _ = game.Play(move)
	}
	return game
}

func TestADeeperSearchFindsFewOpeningsDecided(t *testing.T) {
	if testing.Short() {
		t.Skip("it searches for seconds")
	}
	o, decided := seededOpenings(t, sixOfFour, 1, nil), 0
	for number := range 20 {
		found, _ := bots.Solve(t.Context(), positionAfter(sixOfFour, o.Draw(t.Context(), number)), bots.Options{Nodes: 200_000})
		if found.Value == bots.Win || found.Value == bots.Loss {
			decided++
		}
	}
	if decided > 3 || o.Decided() != 0 {
		t.Errorf("%d of 20 are decided, and it reports %d", decided, o.Decided())
	}
}

func TestOpeningsOfGomokuAreCentralEvenAndVaried(t *testing.T) {
	for _, v := range []rules.Variant{fifteen, {Width: 20, Height: 20, LineLength: 5, Rule: rules.Exact}} {
		o, seen := seededOpenings(t, v, 1, nil), map[rules.Game]bool{}
		for number := range 4 {
			moves := o.Draw(t.Context(), number)
			seen[positionAfter(v, moves)] = true
			if len(moves) != 5 || slices.ContainsFunc(moves, func(c rules.Cell) bool {
				return max(2*c.X+1-v.Width, v.Width-2*c.X-1, 2*c.Y+1-v.Height, v.Height-2*c.Y-1) > 10
			}) {
				t.Errorf("on %v, an opening is %v", v, moves)
			}
		}
		if len(seen) != 4 || o.Decided() != 0 {
			t.Errorf("on %v, %d of 4 differ, and %d are decided", v, len(seen), o.Decided())
		}
	}
}

func TestAClockIsNoLongerOnALargeBoard(t *testing.T) {
	for seconds, allowed := range map[int]bool{250: true, 251: false} {
		s, _ := Settings{Entrants: []string{"a", "b"}, Variant: fifteen, Clock: &protocol.Clock{InitialMs: seconds * 1000}}.Completed()
		if err := DefaultLimits().CheckSize(s); (err == nil) != allowed {
			t.Errorf("%d s gives %v", seconds, err)
		}
	}
}

func TestABoardWithNoFairOpeningCountsEachOnce(t *testing.T) {
	o := seededOpenings(t, rules.Variant{Width: 10, Height: 10, LineLength: 3}, 1, nil)
	for _, number := range []int{0, 1, 2, 0} {
		o.Draw(t.Context(), number)
	}
	if o.Decided() != 3 {
		t.Errorf("got %d", o.Decided())
	}
}

func TestABookIsPlayedThroughInTheOrderOfTheSeed(t *testing.T) {
	var book [][]rules.Cell
	for x := range 10 {
		book = append(book, []rules.Cell{{X: x}})
	}
	order := func(seed int64) (columns []int) {
		o := seededOpenings(t, tenOfFive, seed, book)
		for number := range 20 {
			columns = append(columns, o.Draw(t.Context(), number)[0].X)
		}
		return columns
	}
	got, seen := order(1), map[int]bool{}
	for _, x := range got[:10] {
		seen[x] = true
	}
	if len(seen) != 10 || !reflect.DeepEqual(got[:10], got[10:]) || !reflect.DeepEqual(got, order(1)) || reflect.DeepEqual(got, order(2)) {
		t.Errorf("seed 1 gives %v, and seed 2 %v", got, order(2))
	}
}

// selfPlay returns the winner of the search against itself. It stops once the result is proved.
func selfPlay(ctx context.Context, game rules.Game, seed uint64) rules.Mark {
	nodes := *selfPlayNodes
	if game.Variant().Rule != rules.Classic { // equal moves are rare there, so a seed alone would repeat the game
		nodes += int(seed-1) * nodes / 2
	}
	for game.CanWin(rules.X) || game.CanWin(rules.O) {
		found, _ := bots.Search(ctx, game, bots.Options{Nodes: nodes, Seed: seed})
		switch found.Value {
		case bots.Win:
			return game.Turn()
		case bots.Loss:
			return game.Turn().Other()
		case bots.Tie:
			return rules.Empty
		}
		game, _ = game.Play(found.Move)
	}
	return rules.Empty
}

// BenchmarkOpenings plays a pair of games from each default opening, and reports
// the share that one side wins twice.
func BenchmarkOpenings(b *testing.B) {
	for _, v := range []rules.Variant{sixOfFour, tenOfFive, fifteen} {
		b.Run(v.Name(), func(b *testing.B) {
			o := seededOpenings(b, v, 1, nil)
			var pairs, won, wonTwice float64
			var drawing time.Duration
			for ; b.Loop(); pairs++ {
				began := time.Now()
				game := positionAfter(v, o.Draw(b.Context(), int(pairs)))
				drawing += time.Since(began)
				if winner := selfPlay(b.Context(), game, 1); winner != rules.Empty {
					won++
					if selfPlay(b.Context(), game, 2) == winner {
						wonTwice++
					}
				}
			}
			b.ReportMetric(100*wonTwice/pairs, "%-won-twice")
			b.ReportMetric(100*won/pairs, "%-first-game-won")
			b.ReportMetric(1000*drawing.Seconds()/pairs, "ms/opening")
		})
	}
}

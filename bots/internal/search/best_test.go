package search

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func variant(width, height, length int) rules.Variant {
	return rules.Variant{Width: width, Height: height, LineLength: length}
}

func at(x, y int) rules.Cell { return rules.Cell{X: x, Y: y} }

// drawn reads rows of X, O and dots.
func drawn(length int, picture string) rules.Game {
	var rows [][]string
	for row := range strings.FieldsSeq(picture) {
		var cells []string
		for _, cell := range row {
			cells = append(cells, strings.Trim(string(cell), "."))
		}
		rows = append(rows, cells)
	}
	return must(rules.FromRows(rows, length))
}

// undecided is a position that no search in these tests gets to the bottom of.
var undecided = drawn(5, `
	..........
	..........
	..........
	.....O....
	....XO....
	.....X....
	..........
	..........
	..........
	..........`)

func winsInOne(game rules.Game) []rules.Cell {
	return slices.DeleteFunc(game.LegalMoves(), func(c rules.Cell) bool { return must(game.Play(c)).Status() != rules.Win })
}

func TestWithNoBudgetItStillWinsAndBlocks(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for game, want := range map[rules.Game]rules.Cell{
		drawn(3, "XX. OO. ..."):         at(2, 0),
		drawn(3, "XX. O.. ..."):         at(2, 0),
		drawn(4, "OOO. .X.. .XX. ...."): at(3, 0),
	} {
		for _, got := range []Result{
			Best(ended, Request{Game: game, Think: time.Hour}),
			Best(ended, Request{Game: game, Exact: true}),
			Best(t.Context(), Request{Game: game, Nodes: 1}),
			Best(t.Context(), Request{Game: game}),
		} {
			if got.Move != want || got.Nodes > 1 {
				t.Errorf("%q: got %+v, want %v", game.Rows(), got, want)
			}
		}
	}
}

func TestItBeatsOrHoldsARandomPlayerOnEveryVariant(t *testing.T) {
	const nodes = 300
	random := rand.New(rand.NewPCG(4, 4))
	for _, v := range rules.Variants() {
		game := must(rules.New(v))
		for game.Status() == rules.Play {
			moves := game.LegalMoves()
			move := moves[random.IntN(len(moves))]
			if game.Turn() == rules.X {
				got := Best(t.Context(), Request{Game: game, Nodes: nodes})
				if wins := winsInOne(game); got.Nodes > nodes || len(wins) > 0 && !slices.Contains(wins, got.Move) {
					t.Fatalf("%v %q: got %+v", v, game.Rows(), got)
				}
				move = got.Move
			}
			game = must(game.Play(move))
		}
		roomy := min(v.Width, v.Height) >= v.LineLength+2
		if game.Winner() == rules.O || roomy && v.LineLength <= 5 && game.Winner() != rules.X {
			t.Errorf("%v ended as %q", v, game.Rows())
		}
	}
}

func TestOnlyLegalAllowedMovesCount(t *testing.T) {
	game := drawn(3, "XX. OO. ...")
	got := Best(t.Context(), Request{Game: game, Allowed: []rules.Cell{at(0, 0), at(-9, 1), at(2, 2)}, Exact: true})
	if got.Move != at(2, 2) || got.Value != Loss {
		t.Errorf("got %+v", got)
	}
	if got := Best(t.Context(), Request{Game: game, Allowed: []rules.Cell{}}); got.Move != at(2, 0) {
		t.Errorf("with nothing allowed, got %+v", got)
	}
}

func TestATieIsPlayedForTrapsAndVariedBySeed(t *testing.T) {
	for game, want := range map[rules.Game][]rules.Cell{
		{}:                      {at(0, 0), at(2, 0), at(0, 2), at(2, 2)}, // seven of eight replies lose
		drawn(3, "O.. .X. ..."): {at(2, 2)},                               // four of six
	} {
		for _, request := range []Request{{Exact: true}, {Nodes: 100_000}} {
			played := map[rules.Cell]bool{}
			for seed := range uint64(40) {
				request.Game, request.Seed = game, seed
				played[Best(t.Context(), request).Move] = true
			}
			if len(played) != len(want) || slices.ContainsFunc(want, func(c rules.Cell) bool { return !played[c] }) {
				t.Errorf("%q: played %v, want %v", game.Rows(), slices.Collect(maps.Keys(played)), want)
			}
		}
	}
}

func TestAWinFromTheEmptyBoardIsSeenAndCarriedOut(t *testing.T) {
	game := must(rules.New(variant(6, 6, 4)))
	for game.Status() == rules.Play {
		got := Best(t.Context(), Request{Game: game, Nodes: 200_000})
		if want := map[rules.Mark]Value{rules.X: Win, rules.O: Loss}[game.Turn()]; got.Value != want {
			t.Fatalf("%q: got %+v", game.Rows(), got)
		}
		game = must(game.Play(got.Move))
	}
	if game.Winner() != rules.X {
		t.Errorf("the game ended as %q", game.Rows())
	}
}

func TestItReturnsEarlyWhenThereIsNoMoreToDecide(t *testing.T) {
	block := undecided
	for _, move := range []rules.Cell{at(6, 6), at(3, 3), at(7, 7), at(0, 9)} {
		block = must(block.Play(move))
	}
	for name, request := range map[string]Request{
		"a win":       {Game: must(rules.New(variant(10, 10, 3)))},
		"a tie":       {Game: must(rules.New(variant(10, 10, 9)))},
		"a block":     {Game: block},
		"one allowed": {Game: undecided, Allowed: []rules.Cell{at(5, 2)}},
	} {
		request.Nodes = 5_000_000
		if got := Best(t.Context(), request); got.Nodes > 2*refinementNodes {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTimeRunsOutOnAClockThatStandsStill(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		const perMillisecond = maxNodesPerSecond / 1000
		if got := Best(t.Context(), Request{Game: undecided, Think: time.Millisecond}); got.Nodes > perMillisecond || got.Depth < 3 {
			t.Errorf("got %+v", got)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if got := Best(ctx, Request{Game: undecided, Think: time.Hour}); got.Nodes > perMillisecond*3/4 || got.Depth < 3 {
			t.Errorf("with a deadline, got %+v", got)
		}
	})
}

func TestABudgetSoonNoticesItsEnd(t *testing.T) {
	for name, end := range map[string]func(context.CancelFunc){
		"time":    func(context.CancelFunc) { time.Sleep(990 * time.Millisecond) },
		"context": func(cancel context.CancelFunc) { cancel() },
	} {
		faketime.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			b := newBudget(ctx, Request{Think: time.Second})
			for b.Spend() {
				if b.Nodes == 1 {
					end(cancel)
				}
			}
			if b.Nodes != limit.NodesPerPoll {
				t.Errorf("the end of the %s was noticed after %d nodes", name, b.Nodes)
			}
		})
	}
}

func TestTheSearchAllocatesNothing(t *testing.T) {
	for game, depth := range map[rules.Game]int{undecided: 9, drawn(4, "..... .XO.. ..... ....."): exhaustive} {
		request := Request{Game: game, Nodes: 1 << 30}
		s := searcher{boardOf(game.Variant()), newBudget(t.Context(), request), table{limit.Table[bucket]{Buckets: make([]bucket, 1024)}}}
		r := newRoot(&s, request)
		allocations := testing.AllocsPerRun(1, func() {
			clear(s.table.Buckets)
			r.round(depth)
			r.setTrap()
		})
		if allocations > 0 || s.Nodes < 10_000 {
			t.Errorf("%v: %v allocations in %d nodes", game.Variant(), allocations, s.Nodes)
		}
	}
}

// BenchmarkNodes searches the positions of a game that it plays against itself.
func BenchmarkNodes(b *testing.B) {
	nodes, depths := 0, 0
	game := undecided
	for b.Loop() {
		got := Best(b.Context(), Request{Game: game, Nodes: 500_000})
		nodes, depths = nodes+got.Nodes, depths+got.Depth
		if game = must(game.Play(got.Move)); got.Value != Unknown || game.Status() != rules.Play {
			game = undecided
		}
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
	b.ReportMetric(float64(depths)/float64(b.N), "depth")
}

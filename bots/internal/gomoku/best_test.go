package gomoku

import (
	"context"
	"math/rand/v2"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/rules"
)

// opened returns a quiet position on a square board.
func opened(size int) rules.Game {
	game, middle := empty(size, size, rules.Freestyle), size/2
	for _, c := range []rules.Cell{{X: middle, Y: 1}, {X: middle, Y: 3}, {X: middle + 2, Y: 2}} {
		game = must(game.Play(c))
	}
	return game
}

func TestABudgetInNodesGivesOneResultHoweverBusyTheTables(t *testing.T) {
	request := Request{Game: opened(15), Seed: 7, Nodes: 4000, Helpers: 3}
	want := Best(t.Context(), request)
	if want.Nodes != request.Nodes || want.Line[0] != want.Move {
		t.Errorf("got %+v", want)
	}
	var group sync.WaitGroup
	for range 3 * limit.MaxTables {
		group.Go(func() {
			if got := Best(t.Context(), request); !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, then %+v", want, got)
			}
		})
	}
	group.Wait()
	if most := limit.MaxTables * maxBuckets * unsafe.Sizeof(bucket{}); most > 96<<20 || tables.InUse() > 0 {
		t.Errorf("the tables can take %d bytes, and %d are still in use", most, tables.InUse())
	}
}

func TestEachSeedPlaysItsOwnGameAndRepeatsIt(t *testing.T) {
	const seeds, moves = 10, 16
	for _, request := range []Request{{Nodes: 2000}, {Nodes: 500}} {
		play := func(seed uint64) rules.Game {
			request.Game, request.Seed = opened(15), seed
			for i := 0; i < moves && request.Game.Status() == rules.Play; i++ {
				request.Game = must(request.Game.Play(Best(t.Context(), request).Move))
			}
			return request.Game
		}
		games := map[rules.Game]bool{}
		for seed := range uint64(seeds) {
			game := play(seed)
			games[game] = true
			if again := play(seed); again != game {
				t.Errorf("seed %d played\n%v\nand then\n%v", seed, game, again)
			}
		}
		if len(games) < seeds*2/3 {
			t.Errorf("in %d nodes, %d seeds played %d different games", request.Nodes, seeds, len(games))
		}
	}
}

func TestItKeepsToEachKindOfBudget(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		if got := Best(t.Context(), Request{Game: opened(20), Think: time.Millisecond}); got.Nodes > maxNodesPerSecond/1000 || got.Depth < 3 {
			t.Errorf("in a millisecond, got %+v", got)
		}
		if got := Best(t.Context(), Request{Game: opened(20), Think: time.Hour, Depth: 3}); got.Depth != 3 {
			t.Errorf("to a depth of 3, got %+v", got)
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		got := Best(ended, Request{Game: opened(20), Think: time.Hour, Helpers: 2})
		if _, err := opened(20).Play(got.Move); err != nil || got.Nodes > 0 {
			t.Errorf("with no time, got %+v", got)
		}
	})
}

func TestHelpersSearchOnlyOnTheCoresThatAreLent(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		request := Request{Game: opened(15), Think: 2 * time.Millisecond}
		alone := Best(t.Context(), request)

		var asked atomic.Int64
		request.Helpers, request.Borrow = 3, func(context.Context, func(context.Context)) { asked.Add(1) }
		if got := Best(t.Context(), request); !reflect.DeepEqual(got, alone) || asked.Load() != 3 {
			t.Errorf("refused %d cores, it found %+v, want %+v", asked.Load(), got, alone)
		}

		request.Borrow = func(_ context.Context, help func(context.Context)) { help(t.Context()) }
		if got := Best(t.Context(), request); got.Nodes != 4*alone.Nodes || got.Value != search.Unknown {
			t.Errorf("with three helpers it found %+v, and alone %+v", got, alone)
		}
	})
}

func TestHelpersProveWhatOneThreadDoes(t *testing.T) {
	for _, game := range undecided(100, 24, empty(8, 8, rules.Classic)) {
		want := search.Best(t.Context(), search.Request{Game: game, Exact: true}).Value
		if got := Best(t.Context(), Request{Game: game, Think: 10 * time.Millisecond, Helpers: 2}); got.Value != search.Unknown && got.Value != want {
			t.Fatalf("got %+v, want value %d, at\n%v", got, want, game)
		}
	}
}

func TestItOpensInTheMiddle(t *testing.T) {
	for seed := range uint64(10) {
		if got := Best(t.Context(), Request{Game: empty(15, 19, rules.Exact), Seed: seed, Nodes: 2000}).Move; max(got.X-7, 7-got.X, got.Y-9, 9-got.Y) > 1 {
			t.Errorf("it opened at %v", got)
		}
	}
}

// BenchmarkNodes searches the positions of games that it plays against itself.
func BenchmarkNodes(b *testing.B) {
	for _, size := range []int{10, 15, 20} {
		b.Run(opened(size).Variant().Name(), func(b *testing.B) {
			nodes, depths, game, random := 0, 0, opened(size), rand.New(rand.NewPCG(1, 1))
			for b.Loop() {
				got := Best(b.Context(), Request{Game: game, Seed: random.Uint64(), Nodes: 500_000})
				nodes, depths = nodes+got.Nodes, depths+got.Depth
				if game = must(game.Play(got.Move)); got.Value != search.Unknown || loaded(game).solvable() {
					game = opened(size)
				}
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
			b.ReportMetric(float64(depths)/float64(b.N), "depth")
		})
	}
}

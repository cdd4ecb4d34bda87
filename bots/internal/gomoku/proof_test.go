package gomoku

import (
	"math/rand/v2"
	"testing"

	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

var opposite = map[search.Value]search.Value{search.Win: search.Loss, search.Tie: search.Tie, search.Loss: search.Win}

// checkValues compares what Best proves, and the move that it proves it by, with an exact solver.
func checkValues(t *testing.T, games []rules.Game, solve func(rules.Game) search.Value) {
	t.Helper()
	proved := map[search.Value]int{}
	for i, game := range games {
		got := Best(t.Context(), Request{Game: game, Seed: uint64(i), Nodes: 30 << (i % 10)})
		if got.Value == search.Unknown || got.Distance == 1 || got.Value == search.Tie && proved[search.Tie] > len(games)/20 {
			continue
		}
		proved[got.Value]++
		if want := solve(game); got.Value != want {
			t.Fatalf("got %+v, want value %d, at\n%v", got, want, game)
		}
		if next := must(game.Play(got.Move)); next.Status() == rules.Play && solve(next) != opposite[got.Value] {
			t.Fatalf("the move of %+v does not keep the value at\n%v", got, game)
		}
	}
	if min(proved[search.Win], proved[search.Tie], proved[search.Loss]) < 10 {
		t.Errorf("too few values were proved: %v", proved)
	}
}

// undecided returns random positions with so many free cells, in which a side can make
// a four but the mover cannot make five.
func undecided(count, free int, boards ...rules.Game) (games []rules.Game) {
	random := rand.New(rand.NewPCG(2, 2))
	for len(games) < count {
		game := boards[len(games)%len(boards)]
		game = scattered(game, len(game.LegalMoves())-free+random.IntN(4), random)
		if b := loaded(game); b.count(b.turn, fives) == 0 && b.count(b.turn.other(), fives) < 2 && b.count(0, fours)+b.count(1, fours) > 2 {
			games = append(games, game)
		}
	}
	return games
}

func TestProvedValuesAreThoseOfTheExactSolver(t *testing.T) {
	games := undecided(600, 24, empty(6, 6, rules.Classic), empty(7, 7, rules.Classic), empty(8, 6, rules.Classic), empty(8, 8, rules.Classic))
	checkValues(t, games, func(game rules.Game) search.Value {
		return search.Best(t.Context(), search.Request{Game: game, Exact: true}).Value
	})
}

func TestProvedValuesOfExactFiveAreThoseOfEverySequenceOfMoves(t *testing.T) {
	known := map[rules.Game]search.Value{}
	var solve func(rules.Game) search.Value
	solve = func(game rules.Game) search.Value {
		if game.Status() != rules.Play {
			return map[rules.Status]search.Value{rules.Win: search.Loss, rules.Tie: search.Tie}[game.Status()]
		}
		if value, ok := known[game]; ok {
			return value
		}
		best := search.Loss
		for _, c := range game.LegalMoves() {
			if best = min(best, opposite[solve(must(game.Play(c)))]); best == search.Win {
				break
			}
		}
		known[game] = best
		return best
	}
	checkValues(t, undecided(800, 8, empty(8, 8, rules.Exact), empty(11, 7, rules.Exact)), solve)
}

// Each win is replayed by the rules: against every first reply, and then against random blocks of its threats.
func TestAProvedWinComesWithinItsDistance(t *testing.T) {
	random, long := rand.New(rand.NewPCG(3, 3)), 0
	for i := range 8 {
		game := scattered(empty(11+i, 12, rules.Freestyle+rules.Rule(i%2)), 8, random)
		var found Result
		for game.Status() == rules.Play && found.Value != search.Win {
			found = Best(t.Context(), Request{Game: game, Nodes: 1000})
			game = must(game.Play(found.Move))
		}
		if found.Distance > 7 {
			long++
		}
		for _, reply := range game.LegalMoves() {
			replayWin(t, must(game.Play(reply)), found.Distance-2, random)
		}
	}
	if long < 4 {
		t.Errorf("only %d wins were long", long)
	}
}

func replayWin(t *testing.T, game rules.Game, distance int, random *rand.Rand) {
	for winner := game.Turn(); game.Winner() != winner; {
		if game.Status() != rules.Play {
			t.Fatalf("the win did not come at\n%v", game)
		}
		if game.Turn() != winner {
			replies := append(loaded(game).appendCandidates(nil), move(cellAt(game.LegalMoves()[0])))
			game = must(game.Play(replies[random.IntN(len(replies))].cell().coords()))
			continue
		}
		var found Result
		for nodes := 30; found.Value != search.Win || found.Distance > distance; nodes *= 4 {
			if nodes > 1<<21 {
				t.Fatalf("got %+v, want a win within %d moves, at\n%v", found, distance, game)
			}
			found = Best(t.Context(), Request{Game: game, Nodes: nodes})
		}
		game, distance = must(game.Play(found.Move)), found.Distance-2
	}
}

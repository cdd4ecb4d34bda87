package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/rules"
)

// minimax scores games by trying every move, with nothing but package rules. A win
// is 1 and the cells left free at its end.
type minimax map[rules.Game]int

func (m minimax) of(game rules.Game) int {
	best, known := m[game]
	if !known {
		best = m.among(game, game.LegalMoves())
		m[game] = best
	}
	return best
}

func (m minimax) among(game rules.Game, moves []rules.Cell) int {
	best := -1000
	for _, move := range moves {
		best = max(best, m.after(game, move))
	}
	return best
}

func (m minimax) after(game rules.Game, move rules.Cell) int {
	switch next := must(game.Play(move)); next.Status() {
	case rules.Win:
		return len(game.LegalMoves())
	case rules.Tie:
		return 0
	default:
		return -m.of(next)
	}
}

func valueOf(outcome int) Value {
	switch {
	case outcome > 0:
		return Win
	case outcome < 0:
		return Loss
	default:
		return Tie
	}
}

// lateGame plays at random until so many cells are free, or the game is about to
// end. It avoids lines that are one short, which would leave nothing to search.
func lateGame(v rules.Variant, free int, random *rand.Rand) rules.Game {
	game, b := must(rules.New(v)), boardOf(v)
	for p := b.positionOf(game); p.free > free; p = b.positionOf(game) {
		moves := game.LegalMoves()
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		threats := b.attackOf(&p, p.turn).threats
		quiet := slices.IndexFunc(moves, func(c rules.Cell) bool { return !threats.Has(grid.At(c)) })
		next := must(game.Play(moves[max(quiet, 0)]))
		if next.Status() != rules.Play {
			break
		}
		game = next
	}
	return game
}

// checkAgainst holds an exact search to the very best move, and searches on a
// budget to whatever they claim.
func checkAgainst(t *testing.T, m minimax, request Request) Value {
	t.Helper()
	game, moves := request.Game, request.Allowed
	if moves == nil {
		moves = game.LegalMoves()
	}
	best := m.among(game, moves)
	for _, nodes := range []int{0, 10, 60, 400, 100_000} {
		request.Nodes, request.Exact = nodes, nodes == 0
		got := Best(t.Context(), request)
		outcome, ample := m.after(game, got.Move), nodes == 0 || nodes == 100_000
		if !slices.Contains(moves, got.Move) ||
			ample && (got.Value != valueOf(best) || outcome != best) ||
			got.Value != Unknown && (got.Value != valueOf(best) || got.Value != valueOf(outcome)) {
			t.Fatalf("%v %q among %v in %d nodes: got %+v, which scores %d, want %d",
				game.Variant(), game.Rows(), request.Allowed, nodes, got, outcome, best)
		}
	}
	return valueOf(best)
}

func TestEveryPositionOfTheSmallestBoardAgreesWithMinimax(t *testing.T) {
	m := minimax{}
	m.of(rules.Game{})
	if len(m) != 4520 {
		t.Fatalf("there are %d unfinished positions", len(m))
	}
	for game := range m {
		checkAgainst(t, m, Request{Game: game})
	}
}

func TestLatePositionsAgreeWithMinimax(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	random, seen := rand.New(rand.NewPCG(1, 1)), map[Value]int{}
	for _, v := range rules.Variants() {
		if v.LineLength == 3 && v.Width*v.Height > 24 {
			continue // such a board does not fill up
		}
		game := lateGame(v, 9, random)
		if moves := game.LegalMoves(); len(moves) == 9 {
			m := minimax{}
			seen[checkAgainst(t, m, Request{Game: game, Seed: random.Uint64()})]++
			seen[checkAgainst(t, m, Request{Game: game, Allowed: moves[3:6]})]++
		}
	}
	if min(seen[Win], seen[Tie], seen[Loss]) < 10 {
		t.Errorf("the positions are too alike: %v", seen)
	}
}

func TestEarlyPositionsOfASmallBoardAgreeWithMinimax(t *testing.T) {
	random, m := rand.New(rand.NewPCG(2, 2)), minimax{}
	for i := range 300 {
		checkAgainst(t, m, Request{Game: lateGame(variant(4, 3, 3), 7+i%5, random), Seed: random.Uint64()})
	}
}

// Minimax cannot reach these, so the exhaustive search judges the selective one.
func TestWhatASelectiveSearchClaimsIsTrue(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	random, claims := rand.New(rand.NewPCG(3, 3)), 0
	for i := range 300 {
		v := []rules.Variant{variant(5, 5, 4), variant(6, 5, 4), variant(6, 6, 4), variant(8, 8, 5)}[i%4]
		game := lateGame(v, 20, random)
		got := Best(t.Context(), Request{Game: game, Nodes: 2000})
		if got.Value == Unknown {
			continue
		}
		claims++
		for _, allowed := range [][]rules.Cell{nil, {got.Move}} {
			if want := Best(t.Context(), Request{Game: game, Allowed: allowed, Exact: true}); got.Value != want.Value {
				t.Fatalf("%v %q: got %+v, but among %v there is %+v", v, game.Rows(), got, allowed, want)
			}
		}
	}
	if claims < 100 {
		t.Errorf("only %d positions were decided", claims)
	}
}

func TestBoardsOfUpToSixteenCellsAreSolvedInFewNodes(t *testing.T) {
	for v, want := range map[rules.Variant]Value{
		variant(3, 3, 3): Tie, variant(3, 4, 3): Win, variant(5, 3, 3): Win, variant(4, 4, 3): Win, variant(4, 4, 4): Tie,
	} {
		if got := Best(t.Context(), Request{Game: must(rules.New(v)), Exact: true}); got.Value != want || got.Nodes > 100_000 {
			t.Errorf("%v: got %+v, want %v", v, got, want)
		}
	}
}

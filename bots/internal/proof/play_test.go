package proof_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

func TestOnTheClassicBoardNoSequenceOfSafeMovesLoses(t *testing.T) {
	player := proof.For(rules.Game{}.Variant()).Player(rules.Game{}.Variant())
	for _, side := range []rules.Mark{rules.X, rules.O} {
		seen := map[rules.Game]bool{}
		var explore func(rules.Game)
		explore = func(game rules.Game) {
			moves := game.LegalMoves()
			if game.Turn() == side {
				safe := player.SafeMoves(grid.PositionOf(game))
				moves = slices.DeleteFunc(moves, func(c rules.Cell) bool { return !safe.Has(grid.At(c)) })
			}
			if game.Winner() == side.Other() || game.Status() == rules.Play && len(moves) == 0 {
				t.Fatalf("%v is lost at %q", side, game.Rows())
			}
			for _, move := range moves {
				if next, _ := game.Play(move); !seen[next] {
					seen[next] = true
					explore(next)
				}
			}
		}
		explore(rules.Game{})
	}
}

// The defender here is as careless as the proof allows, and the attacker builds
// on its fullest lines, which takes play deep into the plans.
func TestAnySafeMoveLeadsToAnother(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	for i, v := range rules.Variants() {
		p := proof.For(v)
		if p == nil || p.Kind == proof.Win {
			continue
		}
		player, random := p.Player(v), rand.New(rand.NewPCG(1, uint64(i)))
		for _, side := range []rules.Mark{rules.X, rules.O, rules.O, rules.O} {
			game, _ := rules.New(v)
			for game.Status() == rules.Play {
				moves := fullestLines(player.Board, grid.PositionOf(game))
				if game.Turn() == side {
					moves = player.SafeMoves(grid.PositionOf(game))
				}
				if moves.Empty() || moves.Minus(player.Board.Free(grid.PositionOf(game))) != (bitboard.Set{}) {
					t.Fatalf("%v: %v has no safe move at %q", v, side, game.Rows())
				}
				game, _ = game.Play(grid.Coords(slices.Collect(moves.All())[random.IntN(moves.Count())]))
			}
			if game.Winner() == side.Other() {
				t.Fatalf("%v: %v lost at %q", v, side, game.Rows())
			}
		}
	}
}

func fullestLines(board *grid.Board, p grid.Position) bitboard.Set {
	cells, most := board.Free(p), 0
	for _, line := range board.Lines {
		switch marks := line.And(p.Mine).Count(); {
		case line.Meets(p.Theirs):
		case marks > most:
			cells, most = line.Minus(p.Mine), marks
		case marks == most:
			cells = cells.Or(line.Minus(p.Mine))
		}
	}
	return cells
}

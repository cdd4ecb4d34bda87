package bots

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// nightmare plays from a proof where one applies, and searches among the moves
// that the proof leaves it.
//
// It leaves a proof only for a win that package grid finds, within bounds on its
// work. A deeper win that the search found in time might not be found again on a
// busier machine, and by then the proof would be gone.
type nightmare struct {
	Options
}

func (n nightmare) Move(ctx context.Context, position Position) (rules.Cell, error) {
	if position.Game.Status() != rules.Play {
		return rules.Cell{}, rules.ErrGameOver
	}
	s := newStudy(position.Game, n.Options)
	if move, found, _ := s.winningMove(); found {
		return move, nil
	}
	safe := s.safeMoves()
	if s.mayWinOffProof(ctx, safe) {
		if move, found := s.board.QuietWin(s.position); found {
			return grid.Coords(move), nil
		}
	}
	return s.search(ctx, safe, 1).Move, nil
}

// mayWinOffProof reports whether it is worth looking past a defence's safe moves.
// With none, it always is: the defence may have been left for a win.
func (s *study) mayWinOffProof(ctx context.Context, safe []rules.Cell) bool {
	switch {
	case !s.has(proof.Tie) && !s.has(proof.Blocking), len(safe) == s.board.Free(s.position).Count():
		return false
	case safe == nil:
		return true
	default:
		const parts = 4
		found := s.search(ctx, nil, parts)
		return found.Value == search.Win && !slices.Contains(safe, found.Move)
	}
}

// study is the work on one position, within one budget.
type study struct {
	board    *grid.Board
	player   *proof.Player // nil on a variant with no proof
	game     rules.Game
	position grid.Position
	options  Options
	deadline time.Time
}

func newStudy(game rules.Game, options Options) *study {
	return &study{
		board: grid.Of(game.Variant()), player: playerOf(game.Variant()),
		game: game, position: grid.PositionOf(game),
		options: options, deadline: time.Now().Add(options.think()),
	}
}

var playerOf = grid.PerVariant(func(v rules.Variant) *proof.Player {
	if p := proof.For(v); p != nil {
		return p.Player(v)
	}
	return nil
})

func (s *study) has(kind proof.Kind) bool {
	return s.player != nil && s.player.Kind == kind
}

// winningMove returns a move that is sure to win, or the block that X's book
// goes on from.
func (s *study) winningMove() (move rules.Cell, found, sure bool) {
	var cell bitboard.Cell
	if s.has(proof.Win) && s.game.Turn() == rules.X {
		variety := chance(s.options.Seed, Position{Game: s.game}).IntN(math.MaxInt16)
		cell, found, sure = s.player.WinningMove(s.position, variety)
		return grid.Coords(cell), found, sure
	}
	cell, found = s.board.ForcedWin(s.position)
	return grid.Coords(cell), found, found
}

// safeMoves returns the moves that are proved not to lose, or nil.
func (s *study) safeMoves() (moves []rules.Cell) {
	if s.has(proof.Tie) || s.has(proof.Blocking) {
		for cell := range s.player.SafeMoves(s.position).All() {
			moves = append(moves, grid.Coords(cell))
		}
	}
	return moves
}

// search takes one of so many parts of the budget that is left.
func (s *study) search(ctx context.Context, allowed []rules.Cell, parts int) search.Result {
	return search.Best(ctx, search.Request{
		Game:    s.game,
		Allowed: allowed,
		Seed:    s.options.Seed,
		Think:   max(time.Until(s.deadline)/time.Duration(parts), time.Microsecond),
		Nodes:   (s.options.Nodes + parts - 1) / parts,
	})
}

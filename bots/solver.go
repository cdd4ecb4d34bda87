package bots

import (
	"context"
	"math"
	"time"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// solver combines the proofs and the search on one position, within one budget.
type solver struct {
	board    *grid.Board
	player   *proof.Player // nil on a variant with no proof
	game     rules.Game
	position grid.Position
	options  Options
	deadline time.Time
}

func newSolver(game rules.Game, options Options) *solver {
	return &solver{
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

func (s *solver) has(kind proof.Kind) bool {
	return s.player != nil && s.player.Kind == kind
}

// winningMove returns a move that is sure to win, or else the block that X's book
// requires.
func (s *solver) winningMove() (move rules.Cell, found, sure bool) {
	var cell bitboard.Cell
	if s.has(proof.Win) && s.game.Turn() == rules.X {
		variety := seededRand(s.options.Seed, s.game).IntN(math.MaxInt16)
		cell, found, sure = s.player.WinningMove(s.position, variety)
		return grid.Coords(cell), found, sure
	}
	cell, found = s.board.ForcedWin(s.position)
	return grid.Coords(cell), found, found
}

// safeMoves returns the moves that are proved not to lose, or nil.
func (s *solver) safeMoves() (moves []rules.Cell) {
	if s.has(proof.Tie) || s.has(proof.Blocking) {
		for cell := range s.player.SafeMoves(s.position).All() {
			moves = append(moves, grid.Coords(cell))
		}
	}
	return moves
}

// search uses 1/parts of the remaining budget.
func (s *solver) search(ctx context.Context, allowed []rules.Cell, parts int) search.Result {
	request := s.options.request(s.game)
	request.Allowed = allowed
	request.Think = max(time.Until(s.deadline)/time.Duration(parts), time.Microsecond)
	request.Nodes = (request.Nodes + parts - 1) / parts
	return search.Best(ctx, request)
}

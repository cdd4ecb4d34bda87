package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

var mediumGomoku = level{searches: 0.8, nodes: quickSearch, glance: looseGlance}

// medium wins, blocks, forks or takes the cell of a fork, in that order, and
// otherwise plays where the open lines of both sides weigh most. It looks no
// further, so two forks at once beat it. On a gomoku board it is mediumGomoku.
func medium(ctx context.Context, game rules.Game, options Options) Analysis {
	if isGomoku(game) {
		return mediumGomoku.move(ctx, game, options)
	}
	board, p := grid.Of(game.Variant()), grid.PositionOf(game)

	choices := board.Free(p)
	for _, urgent := range []bitboard.Set{board.Wins(p), board.Wins(p.Swapped()), forks(board, p), forks(board, p.Swapped())} {
		if !urgent.Empty() {
			choices = urgent
			break
		}
	}
	best, most := bitboard.Cell(0), -1
	for _, c := range shuffled(choices, seededRand(options.Seed, game)) {
		if weight := 5*openLines(board, p, c) + 4*openLines(board, p.Swapped(), c); weight > most {
			best, most = c, weight
		}
	}
	return unsearched(grid.Coords(best))
}

// forks returns the cells that would give me two ways to win.
func forks(board *grid.Board, p grid.Position) (cells bitboard.Set) {
	for c := range board.Threats(p).All() {
		if board.Wins(p.After(c)).Count() > 1 {
			cells = cells.With(c)
		}
	}
	return cells
}

// openLines weighs the lines through c that I can still make. Each mark of mine
// makes a line count four times as much.
func openLines(board *grid.Board, p grid.Position, c bitboard.Cell) (weight int) {
	for _, line := range board.Lines {
		if line.Has(c) && !line.Meets(p.Theirs) {
			weight += 1 << (2 * line.And(p.Mine).Count())
		}
	}
	return weight
}

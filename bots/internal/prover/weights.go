package prover

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
)

// weights is how much each cell is worth.
type weights [bitboard.MaxCells]int32

// add credits each free cell with the lines through it that are open to Mine.
// Each mark already on a line multiplies its worth by growth/2.
func (w *weights) add(board *grid.Board, p grid.Position, worth, growth int32) {
	for _, line := range board.Lines {
		if line.Meets(p.Theirs) {
			continue
		}
		credit := worth
		for range line.And(p.Mine).Count() {
			credit = credit * growth / 2
		}
		for c := range line.Minus(p.Mine).All() {
			w[c] += credit
		}
	}
}

// best returns up to limit of the cells, highest weight first.
func (w *weights) best(cells bitboard.Set, limit int) []bitboard.Cell {
	ranked := slices.AppendSeq(make([]bitboard.Cell, 0, cells.Count()), cells.All())
	slices.SortFunc(ranked, func(a, b bitboard.Cell) int { return cmp.Or(cmp.Compare(w[b], w[a]), cmp.Compare(a, b)) })
	return ranked[:min(limit, len(ranked))]
}

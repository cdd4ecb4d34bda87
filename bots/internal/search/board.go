package search

import (
	"iter"
	"math/bits"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// maxLines is the count on 10×10 of 3.
const maxLines = 288

// line is an index into a board's Lines.
type line uint16

// lineSet is a bitboard of lines.
type lineSet [(maxLines + 63) / 64]uint64

func (s *lineSet) add(l line) { s[l/64] |= 1 << (l % 64) }

func (s *lineSet) remove(t *lineSet) {
	for i := range s {
		s[i] &^= t[i]
	}
}

func (s *lineSet) all() iter.Seq[line] {
	return func(yield func(line) bool) {
		for i := range s {
			for word := s[i]; word != 0; word &= word - 1 {
				if !yield(line(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// board is all that can be worked out about a variant in advance. It is shared,
// and never changes.
type board struct {
	*grid.Board
	through  [bitboard.MaxCells][]line  // the lines through each cell
	crossing [bitboard.MaxCells]lineSet // the same, as a set
	keys     [2][bitboard.MaxCells]uint64
	weights  [2]weights
}

var boardOf = grid.PerVariant(newBoard)

func newBoard(v rules.Variant) *board {
	b := &board{Board: grid.Of(v)}
	for l, cells := range b.Lines {
		for c := range cells.All() {
			b.through[c] = append(b.through[c], line(l))
			b.crossing[c].add(line(l))
		}
	}
	random := rand.NewPCG(1, 2)
	for side := range side(2) {
		b.weights[side] = newWeights(side, v.LineLength)
		for c := range b.Cells.All() {
			b.keys[side][c] = random.Uint64()
		}
	}
	return b
}

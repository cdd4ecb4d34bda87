// Package bitboard is 128-bit sets of cells on boards of up to 10×10, and the
// lines in them. The rules and the bots share it.
package bitboard

import (
	"cmp"
	"iter"
	"math/bits"
)

// Stride is the distance between rows. It leaves a column that is always empty,
// so that no line wraps from one row into the next. Proof files store cells by
// number, so changing it invalidates them.
const Stride = 11

// MaxCells bounds a Cell on every board.
const MaxCells = 128

// Cell is y*Stride+x on every size of board.
type Cell uint8

// At returns the cell in column x of row y.
func At(x, y int) Cell { return Cell(y*Stride + x) }

// X returns the cell's column.
func (c Cell) X() int { return int(c % Stride) }

// Y returns the cell's row.
func (c Cell) Y() int { return int(c / Stride) }

// Set is a set of cells.
type Set struct {
	low, high uint64
}

// Only returns the set of one cell.
func Only(c Cell) Set { return Set{1 << c, 1 << (c - 64)} }

// Board returns every cell of a board.
func Board(width, height int) (board Set) {
	for range height {
		board = board.Forward(Stride).Or(Set{low: 1<<width - 1})
	}
	return board
}

// Or returns the union of two sets.
func (s Set) Or(t Set) Set { return Set{s.low | t.low, s.high | t.high} }

// And returns the intersection of two sets.
func (s Set) And(t Set) Set { return Set{s.low & t.low, s.high & t.high} }

// Minus returns s less the cells of t.
func (s Set) Minus(t Set) Set { return Set{s.low &^ t.low, s.high &^ t.high} }

// With returns s and one more cell.
func (s Set) With(c Cell) Set { return s.Or(Only(c)) }

// Without returns s less one cell.
func (s Set) Without(c Cell) Set { return s.Minus(Only(c)) }

// Has reports whether c is in the set.
func (s Set) Has(c Cell) bool { return s.Meets(Only(c)) }

// Meets reports whether two sets have a cell in common.
func (s Set) Meets(t Set) bool { return s.low&t.low|s.high&t.high != 0 }

// Empty reports whether the set has no cell.
func (s Set) Empty() bool { return s.low|s.high == 0 }

// Count returns the number of cells.
func (s Set) Count() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// Compare orders sets.
func (s Set) Compare(t Set) int {
	if s.high != t.high {
		return cmp.Compare(s.high, t.high)
	}
	return cmp.Compare(s.low, t.low)
}

// First returns the lowest cell of a set that is not empty.
func (s Set) First() Cell {
	if s.low != 0 {
		return Cell(bits.TrailingZeros64(s.low))
	}
	return Cell(64 + bits.TrailingZeros64(s.high))
}

// All yields the cells, lowest first, which is reading order.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for base, word := range [...]uint64{s.low, s.high} {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(64*base + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Back lowers every cell by n, from 1 to 63.
func (s Set) Back(n uint) Set {
	return Set{s.low>>(n&63) | s.high<<(-n&63), s.high >> (n & 63)}
}

// Forward raises every cell by n, from 1 to 63.
func (s Set) Forward(n uint) Set {
	return Set{s.low << (n & 63), s.high<<(n&63) | s.low>>(-n&63)}
}

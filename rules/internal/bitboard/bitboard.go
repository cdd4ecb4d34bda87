// Package bitboard is sets of cells on boards of up to 10×10, and the lines in
// them.
package bitboard

import (
	"iter"
	"math/bits"
)

// stride is the distance in bits between rows. It leaves a column that is
// always empty, so that no line wraps from one row into the next.
const stride = 11

// directions are the distances in bits between neighbours on a line: across,
// down and along the two diagonals.
var directions = [...]uint{1, stride, stride + 1, stride - 1}

// Set is a set of cells. Cell (x, y) is bit y*stride+x on every size of board.
type Set struct {
	low, high uint64
}

// Cell returns the set of one cell.
func Cell(x, y int) Set {
	return Set{low: 1}.forward(uint(y*stride + x))
}

// Board returns every cell of a board.
func Board(width, height int) (board Set) {
	for y := range uint(height) {
		board = board.With(Set{low: 1<<width - 1}.forward(y * stride))
	}
	return board
}

// With returns the union of two sets.
func (s Set) With(t Set) Set { return Set{s.low | t.low, s.high | t.high} }

// Without returns s less the cells of t.
func (s Set) Without(t Set) Set { return Set{s.low &^ t.low, s.high &^ t.high} }

// Meets reports whether two sets have a cell in common.
func (s Set) Meets(t Set) bool { return !s.and(t).empty() }

// Count returns the number of cells.
func (s Set) Count() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// All yields the x and y of each cell, in reading order.
func (s Set) All() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for rest := s; !rest.empty() && yield(rest.first()); {
			rest = rest.Without(Cell(rest.first()))
		}
	}
}

// HasLine reports whether the set holds a line of at least this length.
func (s Set) HasLine(length int) bool {
	for _, direction := range directions {
		if !s.lineStarts(direction, uint(length)).empty() {
			return true
		}
	}
	return false
}

// Line returns the whole of the first line of at least this length, if any.
func (s Set) Line(length int) (line Set) {
	for _, direction := range directions {
		if starts := s.lineStarts(direction, uint(length)); !starts.empty() {
			for cell := Cell(starts.first()); s.Meets(cell); cell = cell.forward(direction) {
				line = line.With(cell)
			}
			break
		}
	}
	return line
}

// lineStarts returns the cells that begin a line of the given length in one
// direction. Each pass doubles the length that has been checked.
func (s Set) lineStarts(direction, length uint) Set {
	for checked := uint(1); checked < length; checked *= 2 {
		s = s.and(s.back(min(checked, length-checked) * direction))
	}
	return s
}

func (s Set) and(t Set) Set { return Set{s.low & t.low, s.high & t.high} }
func (s Set) empty() bool   { return s.low|s.high == 0 }

// forward moves every cell n bits up. Go makes an overlong shift 0, so only
// the carry that applies to n survives.
func (s Set) forward(n uint) Set {
	return Set{s.low << n, s.high<<n | s.low>>(64-n) | s.low<<(n-64)}
}

// back moves every cell n bits down, for n from 1 to 63.
func (s Set) back(n uint) Set {
	return Set{s.low>>(n&63) | s.high<<(-n&63), s.high >> (n & 63)}
}

// first returns the earliest cell in reading order. s must not be empty.
func (s Set) first() (x, y int) {
	index := bits.TrailingZeros64(s.low)
	if s.low == 0 {
		index += bits.TrailingZeros64(s.high)
	}
	return index % stride, index / stride
}

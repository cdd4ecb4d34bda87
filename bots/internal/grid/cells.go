// Package grid is the geometry that proofs are written in: sets of cells, and a
// variant's lines and symmetries.
package grid

import (
	"cmp"
	"iter"
	"math/bits"

	"github.com/tictactoe/tictactoe/rules"
)

// Stride is the distance between rows. It leaves a column that is always empty,
// so that no line wraps from one row into the next.
const Stride = rules.MaxSize + 1

// MaxCells bounds a Cell on every board.
const MaxCells = 128

// Cell is y*Stride+x.
type Cell uint8

// At returns the cell at a place.
func At(c rules.Cell) Cell { return Cell(c.Y*Stride + c.X) }

// Place is the inverse of At.
func (c Cell) Place() rules.Cell { return rules.Cell{X: int(c % Stride), Y: int(c / Stride)} }

// Cells is a set of cells.
type Cells struct {
	low, high uint64
}

// Only returns the set of one cell.
func Only(c Cell) Cells { return Cells{1 << c, 1 << (c - 64)} }

// Or returns the union of two sets.
func (s Cells) Or(t Cells) Cells { return Cells{s.low | t.low, s.high | t.high} }

// And returns the intersection of two sets.
func (s Cells) And(t Cells) Cells { return Cells{s.low & t.low, s.high & t.high} }

// Minus returns s less the cells of t.
func (s Cells) Minus(t Cells) Cells { return Cells{s.low &^ t.low, s.high &^ t.high} }

// With returns s and one more cell.
func (s Cells) With(c Cell) Cells { return s.Or(Only(c)) }

// Without returns s less one cell.
func (s Cells) Without(c Cell) Cells { return s.Minus(Only(c)) }

// Has reports whether c is in the set.
func (s Cells) Has(c Cell) bool { return s.Meets(Only(c)) }

// Meets reports whether two sets have a cell in common.
func (s Cells) Meets(t Cells) bool { return s.low&t.low|s.high&t.high != 0 }

// Empty reports whether the set has no cell.
func (s Cells) Empty() bool { return s.low|s.high == 0 }

// Count returns the number of cells.
func (s Cells) Count() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// Compare orders sets.
func (s Cells) Compare(t Cells) int {
	if s.high != t.high {
		return cmp.Compare(s.high, t.high)
	}
	return cmp.Compare(s.low, t.low)
}

// First returns the lowest cell of a set that is not empty.
func (s Cells) First() Cell {
	if s.low != 0 {
		return Cell(bits.TrailingZeros64(s.low))
	}
	return Cell(64 + bits.TrailingZeros64(s.high))
}

// All yields the cells, lowest first.
func (s Cells) All() iter.Seq[Cell] {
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

// back and forward move every cell by n, from 1 to 63.
func (s Cells) back(n uint) Cells {
	return Cells{s.low>>(n&63) | s.high<<(-n&63), s.high >> (n & 63)}
}

func (s Cells) forward(n uint) Cells {
	return Cells{s.low << (n & 63), s.high<<(n&63) | s.low>>(-n&63)}
}

// Position is a board as one side sees it.
type Position struct {
	Mine, Theirs Cells
}

// PositionOf returns a game as the side to move sees it.
func PositionOf(game rules.Game) (p Position) {
	v, side := game.Variant(), game.Turn()
	for n := range v.Width * v.Height {
		place := rules.Cell{X: n % v.Width, Y: n / v.Width}
		switch game.At(place) {
		case rules.Empty:
		case side:
			p.Mine = p.Mine.With(At(place))
		default:
			p.Theirs = p.Theirs.With(At(place))
		}
	}
	return p
}

// After returns the position with one more mark of mine.
func (p Position) After(c Cell) Position { return Position{p.Mine.With(c), p.Theirs} }

// Against returns the position with one more mark of theirs.
func (p Position) Against(c Cell) Position { return Position{p.Mine, p.Theirs.With(c)} }

// Swapped returns the position as the other side sees it.
func (p Position) Swapped() Position { return Position{p.Theirs, p.Mine} }

// Compare orders positions.
func (p Position) Compare(q Position) int {
	if p.Mine != q.Mine {
		return p.Mine.Compare(q.Mine)
	}
	return p.Theirs.Compare(q.Theirs)
}

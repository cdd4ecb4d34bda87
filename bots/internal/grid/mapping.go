package grid

import (
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// Mapping takes the cells of one board to those of another.
type Mapping struct {
	to, from [bitboard.MaxCells]bitboard.Cell
	Image    bitboard.Set // of the whole first board
}

// Placements returns each way to turn and flip a board so that it fits in a
// corner of another. Those of a board on itself are its symmetries, with the
// identity first.
func Placements(v, onto rules.Variant) (all []*Mapping) {
	for way := range 8 {
		flipX, flipY, transpose := way&1 != 0, way&2 != 0, way&4 != 0
		m := new(Mapping)
		for n := range v.Width * v.Height {
			source := rules.Cell{X: n % v.Width, Y: n / v.Width}
			target := source
			if transpose {
				target.X, target.Y = target.Y, target.X
			}
			if flipX {
				target.X = onto.Width - 1 - target.X
			}
			if flipY {
				target.Y = onto.Height - 1 - target.Y
			}
			if onto.Contains(target) {
				m.to[At(source)], m.from[At(target)], m.Image = At(target), At(source), m.Image.With(At(target))
			}
		}
		if m.Image.Count() == v.Width*v.Height {
			all = append(all, m)
		}
	}
	return all
}

// Cell maps a cell.
func (m *Mapping) Cell(c bitboard.Cell) bitboard.Cell { return m.to[c] }

// Back returns the cell that maps to c, which must be in the image.
func (m *Mapping) Back(c bitboard.Cell) bitboard.Cell { return m.from[c] }

// Cells maps a set.
func (m *Mapping) Cells(s bitboard.Set) (image bitboard.Set) {
	for c := range s.All() {
		image = image.With(m.to[c])
	}
	return image
}

// Position maps both sides' marks.
func (m *Mapping) Position(p Position) Position {
	return Position{m.Cells(p.Mine), m.Cells(p.Theirs)}
}

// Canonical returns the least image of a position, which all the positions that
// are alike share, and the first of the mappings that gives it.
func Canonical(p Position, mappings []*Mapping) (least Position, by *Mapping) {
	for _, m := range mappings {
		if image := m.Position(p); by == nil || image.Compare(least) < 0 {
			least, by = image, m
		}
	}
	return least, by
}

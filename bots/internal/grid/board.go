package grid

import (
	"sync"

	"github.com/tictactoe/tictactoe/rules"
)

// Steps are the distances between neighbours on a line: across, down and along
// the two diagonals.
var Steps = [...]Cell{1, Stride, Stride + 1, Stride - 1}

// Board is the geometry of a variant.
type Board struct {
	rules.Variant
	Cells      Cells
	Lines      []Cells // every place where a line can be made
	Symmetries []*Mapping
}

// Of returns the geometry of a valid variant. It is shared, and never changes.
var Of = PerVariant(newBoard)

// PerVariant returns a function that builds a value for each variant when it is
// first asked for, and then keeps it.
func PerVariant[T any](build func(rules.Variant) T) func(rules.Variant) T {
	var built sync.Map
	return func(v rules.Variant) T {
		value, ok := built.Load(v)
		if !ok {
			value, _ = built.LoadOrStore(v, build(v))
		}
		return value.(T)
	}
}

func newBoard(v rules.Variant) *Board {
	b := &Board{Variant: v, Symmetries: Placements(v, v)}
	for n := range v.Width * v.Height {
		b.Cells = b.Cells.With(At(rules.Cell{X: n % v.Width, Y: n / v.Width}))
	}
	for _, step := range Steps {
		for start := range b.Cells.All() {
			var line Cells
			for c := start; line.Count() < v.LineLength && b.Cells.Has(c); c += step {
				line = line.With(c)
			}
			if line.Count() == v.LineLength {
				b.Lines = append(b.Lines, line)
			}
		}
	}
	return b
}

// Free returns the cells that nobody has marked.
func (b *Board) Free(p Position) Cells {
	return b.Cells.Minus(p.Mine.Or(p.Theirs))
}

// Wins returns the free cells at which I would complete a line.
func (b *Board) Wins(p Position) (wins Cells) {
	free := b.Free(p)
	for _, step := range Steps {
		// Cell c of each set stands for the line that ends at c, as far as it is read.
		full, oneShort := p.Mine, free
		for range b.LineLength - 1 {
			full, oneShort = full.forward(uint(step)), oneShort.forward(uint(step))
			full, oneShort = full.And(p.Mine), oneShort.And(p.Mine).Or(full.And(free))
		}
		wins = wins.Or(b.spread(oneShort, step))
	}
	return wins.And(free)
}

// Threats returns the free cells at which I would be one short of a line.
func (b *Board) Threats(p Position) (threats Cells) {
	free := b.Free(p)
	for _, step := range Steps {
		full, oneShort, twoShort := p.Mine, free, Cells{}
		for range b.LineLength - 1 {
			full, oneShort, twoShort = full.forward(uint(step)), oneShort.forward(uint(step)), twoShort.forward(uint(step))
			twoShort = twoShort.And(p.Mine).Or(oneShort.And(free))
			full, oneShort = full.And(p.Mine), oneShort.And(p.Mine).Or(full.And(free))
		}
		threats = threats.Or(b.spread(twoShort, step))
	}
	return threats.And(free)
}

// spread returns the cells of the lines that end at ends.
func (b *Board) spread(ends Cells, step Cell) Cells {
	if ends.Empty() {
		return ends
	}
	for range b.LineLength - 1 {
		ends = ends.Or(ends.back(uint(step)))
	}
	return ends
}

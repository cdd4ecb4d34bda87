package grid

import (
	"sync"

	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// Board is the geometry of a variant.
type Board struct {
	rules.Variant
	Cells      bitboard.Set
	Lines      []bitboard.Set // every place where a line can be made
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
	cells := bitboard.Board(v.Width, v.Height)
	return &Board{Variant: v, Cells: cells, Lines: cells.Lines(v.LineLength), Symmetries: Placements(v, v)}
}

// Free returns the cells that nobody has marked.
func (b *Board) Free(p Position) bitboard.Set {
	return b.Cells.Minus(p.Mine.Or(p.Theirs))
}

// Wins returns the free cells at which I would complete a line.
func (b *Board) Wins(p Position) (wins bitboard.Set) {
	free := b.Free(p)
	for _, step := range bitboard.Steps {
		// Cell c of each set stands for the part of a line, read so far, that ends at c.
		full, oneShort := p.Mine, free
		for range b.LineLength - 1 {
			full, oneShort = full.Forward(uint(step)), oneShort.Forward(uint(step))
			full, oneShort = full.And(p.Mine), oneShort.And(p.Mine).Or(full.And(free))
		}
		wins = wins.Or(b.lineCells(oneShort, step))
	}
	return wins.And(free)
}

// Replies returns my moves after which the other side has no win in one.
func (b *Board) Replies(p Position) bitboard.Set {
	switch danger := b.Wins(p.Swapped()); danger.Count() {
	case 0:
		return b.Free(p)
	case 1:
		return danger
	default:
		return bitboard.Set{}
	}
}

// Threats returns the free cells at which I would be one short of a line.
func (b *Board) Threats(p Position) (threats bitboard.Set) {
	free := b.Free(p)
	for _, step := range bitboard.Steps {
		full, oneShort, twoShort := p.Mine, free, bitboard.Set{}
		for range b.LineLength - 1 {
			full, oneShort, twoShort = full.Forward(uint(step)), oneShort.Forward(uint(step)), twoShort.Forward(uint(step))
			twoShort = twoShort.And(p.Mine).Or(oneShort.And(free))
			full, oneShort = full.And(p.Mine), oneShort.And(p.Mine).Or(full.And(free))
		}
		threats = threats.Or(b.lineCells(twoShort, step))
	}
	return threats.And(free)
}

// lineCells returns the cells of the lines that end at ends.
func (b *Board) lineCells(ends bitboard.Set, step bitboard.Cell) bitboard.Set {
	if ends.Empty() {
		return ends
	}
	for range b.LineLength - 1 {
		ends = ends.Or(ends.Back(uint(step)))
	}
	return ends
}

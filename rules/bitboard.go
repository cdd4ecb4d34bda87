package rules

import "math/bits"

// stride is the distance in bits between rows. It leaves a column that is
// always empty, so that no line wraps from one row into the next.
const stride = MaxSize + 1

// directions are the distances in bits between neighbours on a line: across,
// down and along the two diagonals.
var directions = [...]uint{1, stride, stride + 1, stride - 1}

// bitboard is a set of cells. Cell (x, y) is bit y*stride+x on every variant.
type bitboard struct {
	low, high uint64
}

func only(c Cell) bitboard {
	return bitboard{low: 1}.forward(uint(c.Y*stride + c.X))
}

func (b bitboard) and(c bitboard) bitboard { return bitboard{b.low & c.low, b.high & c.high} }
func (b bitboard) or(c bitboard) bitboard  { return bitboard{b.low | c.low, b.high | c.high} }
func (b bitboard) has(c bitboard) bool     { return !b.and(c).empty() }
func (b bitboard) empty() bool             { return b.low|b.high == 0 }
func (b bitboard) count() int              { return bits.OnesCount64(b.low) + bits.OnesCount64(b.high) }

// forward moves every cell n bits up. Go makes an overlong shift 0, so only
// the carry that applies to n survives.
func (b bitboard) forward(n uint) bitboard {
	return bitboard{b.low << n, b.high<<n | b.low>>(64-n) | b.low<<(n-64)}
}

// back moves every cell n bits down, for n from 1 to 63.
func (b bitboard) back(n uint) bitboard {
	return bitboard{b.low>>(n&63) | b.high<<(-n&63), b.high >> (n & 63)}
}

// first returns the earliest cell in reading order. b must not be empty.
func (b bitboard) first() Cell {
	index := bits.TrailingZeros64(b.low)
	if b.low == 0 {
		index += bits.TrailingZeros64(b.high)
	}
	return Cell{index % stride, index / stride}
}

// lineStarts returns the cells that begin a line of the given length in one
// direction. Each pass doubles the length that has been checked.
func (b bitboard) lineStarts(direction, length uint) bitboard {
	for checked := uint(1); checked < length; checked *= 2 {
		b = b.and(b.back(min(checked, length-checked) * direction))
	}
	return b
}

func (b bitboard) hasLine(length uint) bool {
	for _, direction := range directions {
		if !b.lineStarts(direction, length).empty() {
			return true
		}
	}
	return false
}

// without returns b less the cells of c.
func (b bitboard) without(c bitboard) bitboard {
	return bitboard{b.low &^ c.low, b.high &^ c.high}
}

// cells lists b in reading order.
func (b bitboard) cells() []Cell {
	cells := make([]Cell, 0, b.count())
	for !b.empty() {
		cell := b.first()
		cells = append(cells, cell)
		b = b.without(only(cell))
	}
	return cells
}

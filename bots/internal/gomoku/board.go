package gomoku

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/rules"
)

// side is 0 for X and 1 for O.
type side uint8

func (s side) other() side { return s ^ 1 }

func sideOf(m rules.Mark) side { return side(m - rules.X) }

// cell is x + stride*y.
type cell uint16

const (
	stride   = 32
	maxCells = 1024
	cellMask = maxCells - 1 // indexing through it needs no check of bounds

	// noCell is far from every cell of every board.
	noCell cell = 27 + 27*stride
)

func cellAt(c rules.Cell) cell { return cell(c.X + stride*c.Y) }

func (c cell) coords() rules.Cell { return rules.Cell{X: int(c % stride), Y: int(c / stride)} }

// alignedWith reports whether one line of five could hold both cells.
func (c cell) alignedWith(other cell) bool {
	a, b := c.coords(), other.coords()
	dx, dy := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return max(dx, dy) < 5 && (dx == dy || min(dx, dy) == 0)
}

// steps lead to the next cell across, down, and on the falling and the rising diagonal.
var steps = [4]int{1, stride, stride + 1, stride - 1}

// on returns which line of a direction the cell is on, and its place there.
func (c cell) on(direction int) (line, place int) {
	x, y := int(c%stride), int(c/stride)
	switch direction {
	case 0:
		return y, x
	case 1:
		return x, y
	case 2:
		return (x - y) & 63, y
	}
	return (x + y) & 63, y
}

// keys are the random numbers that a position's hash is made of.
var keys = sync.OnceValue(func() *[2][maxCells]uint64 {
	random, keys := rand.NewPCG(1, 2), new([2][maxCells]uint64)
	for c := range maxCells {
		keys[0][c], keys[1][c] = random.Uint64(), random.Uint64()
	}
	return keys
})

// totals is the part of a position that taking a move back restores by copying.
type totals struct {
	sums   [2]meaning // over each side's patterns
	hash   uint64
	free   int
	recent [2]cell // the last move and the one before, or noCell
	turn   side
}

// change is what a cell held before a move.
type change struct {
	patterns uint32
	cell     cell
	flags    flag
}

// snapshot is what it takes to undo a move.
type snapshot struct {
	totals
	changes int
}

// board is an unfinished or tied game, with the patterns of its free cells kept up to date.
type board struct {
	totals
	shapeTable
	model         *Model
	keys          *[2][maxCells]uint64
	noise         noise
	width, height int

	lines    [4][64]uint64
	patterns [maxCells]uint32 // X's in the low half; 0 for a cell that is not free
	flags    [maxCells]flag

	history []snapshot
	changes []change
}

// load sets up a game of five in a row that is not over. A nil model is the built-in one.
func (b *board) load(game rules.Game, model *Model) {
	if model == nil {
		model = fitted()
	}
	v := game.Variant()
	*b = board{model: model, keys: keys(), width: v.Width, height: v.Height}
	if v.Rule == rules.Exact {
		b.shapeTable = exactShapes()
	} else {
		b.shapeTable = freestyleShapes()
	}
	for direction := range b.lines {
		for i := range b.lines[direction] {
			b.lines[direction][i] = 1<<64 - 1
		}
	}
	var free []cell
	for n := range v.Width * v.Height {
		at := rules.Cell{X: n % v.Width, Y: n / v.Width}
		c, mark := cellAt(at), game.At(at)
		for direction := range b.lines {
			line, place := c.on(direction)
			b.lines[direction][line] ^= uint64(3^mark) << (2 * (place + margin))
		}
		if mark == rules.Empty {
			free = append(free, c)
		} else {
			b.hash ^= b.keys[sideOf(mark)][c]
		}
	}
	for _, c := range free {
		for s := range side(2) {
			var p Pattern
			for direction := range b.lines {
				line, place := c.on(direction)
				p |= Pattern(b.at(b.lines[direction][line], place, s)) << (4 * direction)
			}
			m := model.meanings[p]
			b.patterns[c] |= uint32(p) << (16 * s)
			b.flags[c] |= s.own(m.flags())
			b.sums[s].replace(&meaning{}, &m)
		}
	}
	b.free, b.turn, b.recent = len(free), sideOf(game.Turn()), [2]cell{noCell, noCell}
}

// play makes a move that does not win.
func (b *board) play(c cell) {
	const mostChanges = 1 + 4*2*margin
	c &= cellMask
	first := len(b.changes)
	b.history = append(b.history, snapshot{b.totals, first})
	b.changes = slices.Grow(b.changes, mostChanges)
	changes := (*[mostChanges]change)(b.changes[first : first+mostChanges])

	changes[0] = change{b.patterns[c], c, b.flags[c]}
	b.patterns[c], b.flags[c] = 0, 0
	count := 1
	for direction := range b.lines {
		count += b.markLine(c, direction, changes[count:])
	}
	b.changes = b.changes[:first+count]

	meanings, x, o := &b.model.meanings, &b.sums[0], &b.sums[1]
	for _, old := range changes[:count] {
		now := b.patterns[old.cell&cellMask]
		oldX, oldO, newX, newO := &meanings[uint16(old.patterns)], &meanings[old.patterns>>16], &meanings[uint16(now)], &meanings[now>>16]
		x.replace(oldX, newX)
		o.replace(oldO, newO)
		b.flags[old.cell&cellMask] = newX.flags() | newO.flags()<<4
	}
	b.hash ^= b.keys[b.turn&1][c]
	b.free--
	b.recent = [2]cell{c, b.recent[0]}
	b.turn = b.turn.other()
}

// markLine puts the mover's mark on one line, and updates the patterns along it. It
// returns how many it changed, and lists them.
func (b *board) markLine(c cell, direction int, changes []change) (count int) {
	index, place := c.on(direction)
	line := b.lines[direction][index] | uint64(b.turn+1)<<(2*(place+margin)&63)
	b.lines[direction][index] = line

	reach, shapes, step, shift := b.reach, b.shapes, steps[direction], 4*direction&31
	before := uint64(1)<<(2*reach&63) - 1
	after := before << (2 * reach & 63)
	windows := line >> (2 * (margin - reach) & 63)
	near := (uint64(1)<<((4*reach+2)&63) - 1) << (2 * (place + margin - reach) & 63)
	for free := (^(line | line>>1) & lowBits & near) >> (2 * margin); free != 0; free &= free - 1 {
		bit := bits.TrailingZeros64(free)
		window := windows >> (bit & 63)
		both := uint32(shapes[window&before|window>>2&after])
		at := cell(int(c)+(bit>>1-place)*step) & cellMask
		old := b.patterns[at]
		now := old&^(0x000F_000F<<shift) | (both|both<<12)&0x000F_000F<<shift
		b.patterns[at] = now
		changes[count] = change{old, at, b.flags[at]}
		if now != old {
			count++
		}
	}
	return count
}

// undo takes back the last move.
func (b *board) undo() {
	c, last := b.recent[0], &b.history[len(b.history)-1]
	for direction := range b.lines {
		line, place := c.on(direction)
		b.lines[direction][line] &^= 3 << (2 * (place + margin) & 63)
	}
	for _, old := range b.changes[last.changes:] {
		b.patterns[old.cell&cellMask], b.flags[old.cell&cellMask] = old.patterns, old.flags
	}
	b.totals, b.changes, b.history = last.totals, b.changes[:last.changes], b.history[:len(b.history)-1]
}

func (b *board) pattern(c cell, s side) Pattern {
	return Pattern(b.patterns[c&cellMask] >> (16 * s & 31))
}

func (b *board) has(c cell, s side, f flag) bool {
	return b.flags[c&cellMask]&s.own(f) != 0
}

// is reports whether a cell is one of those that a counter counts.
func (b *board) is(c cell, s side, kind counter) bool {
	return b.model.meanings[b.pattern(c, s)].count(kind) > 0
}

func (b *board) count(s side, kind counter) int {
	return b.sums[s&1].count(kind)
}

// isFree is false for a cell outside the board.
func (b *board) isFree(c cell) bool {
	return c%stride < rules.MaxGomokuSize && b.lines[0][c/stride&63]>>(2*(c%stride+margin))&3 == 0
}

// appendFree lists the free cells in reading order.
func (b *board) appendFree(moves []move) []move {
	for y, line := range b.lines[0][:b.height] {
		for free := ^(line | line>>1) & lowBits; free != 0; free &= free - 1 {
			moves = append(moves, move(y*stride+bits.TrailingZeros64(free)/2-margin))
		}
	}
	return moves
}

// own returns a flag as a cell has it for this side.
func (s side) own(f flag) flag { return f << (4 * s & 7) }

// appendFlagged lists the cells that have any of the flags, in reading order.
func (b *board) appendFlagged(moves []move, flags flag) []move {
	mask := uint64(flags) * eachByte
	for row := 0; row < b.height*stride; row += stride {
		cells := (*[stride]flag)(b.flags[row&(maxCells-stride):])
		found := nonzeroBytes(binary.LittleEndian.Uint64(cells[:])&mask) | nonzeroBytes(binary.LittleEndian.Uint64(cells[8:])&mask)<<8
		if b.width > 16 {
			found |= nonzeroBytes(binary.LittleEndian.Uint64(cells[16:])&mask) << 16
		}
		for ; found != 0; found &= found - 1 {
			moves = append(moves, move(row+bits.TrailingZeros32(found)))
		}
	}
	return moves
}

const eachByte = 0x0101_0101_0101_0101

// nonzeroBytes returns a bit for each byte of a word.
func nonzeroBytes(word uint64) uint32 {
	const low, gather = 0x7F * eachByte, 0x0002_0408_1020_4081
	return uint32((word&low + low | word) &^ low * gather >> 56)
}

// appendFives lists the cells at which a side would make five.
func (b *board) appendFives(moves []move, s side) []move {
	first := len(moves)
	moves = b.appendFlagged(moves, s.own(makesFour))
	return moves[:first+len(slices.DeleteFunc(moves[first:], func(m move) bool { return !b.is(m.cell(), s, fives) }))]
}

package gomoku

import (
	"math/bits"
	"slices"
)

// move is a cell in the low 16 bits, and its priority in the high, so that moves sort by priority.
type move int32

func (m move) cell() cell { return cell(m) }

func (m move) priority() int { return int(m >> 16) }

// priority is how likely a move is to be the best.
func (b *board) priority(c cell) int {
	m, both := b.model, bits.RotateLeft32(b.patterns[c&cellMask], 16*int(b.turn))
	const mask = 2*maxCells - 1
	return int(m.priorities[uint16(both)].attack + m.priorities[both>>16].defence +
		m.after[0][(maxCells+c-b.recent[0])&mask] + m.after[1][(maxCells+c-b.recent[1])&mask])
}

// rate gives bare cells their priorities.
func (b *board) rate(moves []move) {
	for i, m := range moves {
		moves[i] = move(b.priority(m.cell()))<<16 | m
	}
}

// bringBest puts the move of the highest priority first.
func bringBest(moves []move) {
	at, best := 0, moves[0]
	for i, m := range moves {
		if m > best {
			at, best = i, m
		}
	}
	moves[0], moves[at] = best, moves[0]
}

// appendFinishes lists the cells at which a side could make five after a mark on c.
func (b *board) appendFinishes(moves []move, c cell, s side) []move {
	for direction := range b.lines {
		if b.pattern(c, s).along(direction) < four {
			continue
		}
		index, place := c.on(direction)
		line := b.lines[direction][index] | uint64(s+1)<<(2*(place+margin))
		for distance := -4; distance <= 4; distance++ {
			at := cell(int(c)+distance*steps[direction]) & cellMask
			if distance != 0 && b.pattern(at, s).along(direction) >= four && b.at(line, place+distance, s) == five {
				moves = append(moves, move(at))
			}
		}
	}
	return moves
}

// appendDefences lists the only moves that may not lose when the other side can make an
// open four: the mover's own fours, and the cells that spoil every such open four.
func (b *board) appendDefences(moves []move) []move {
	me, them := b.turn, b.turn.other()
	var space [16]move
	first := len(moves)
	for i, threat := range b.appendFlagged(space[:0], them.own(makesOpenFour)) {
		var space [8]move
		spoilers := b.appendFinishes(space[:0], threat.cell(), them)
		if len(spoilers) > 2 {
			spoilers = spoilers[:0]
		}
		spoilers = append(spoilers, threat)
		if i == 0 {
			moves = append(moves, spoilers...)
		}
		kept := slices.DeleteFunc(moves[first:], func(m move) bool {
			return !slices.Contains(spoilers, m) || b.has(m.cell(), me, makesFour)
		})
		moves = moves[:first+len(kept)]
	}
	if b.count(me, fours) > 0 {
		moves = b.appendFlagged(moves, me.own(makesFour))
	}
	return moves
}

// block returns the cell at which the other side threatens to make five.
func (b *board) block() cell {
	them := b.turn.other()
	if last := b.recent[0]; last != noCell {
		for _, step := range steps {
			for at := int(last) - 4*step; at <= int(last)+4*step; at += step {
				if b.has(cell(at), them, makesFour) && b.is(cell(at), them, fives) {
					return cell(at) & cellMask
				}
			}
		}
	}
	return b.appendFives(nil, them)[0].cell()
}

// appendAligned lists the cells with a flag that are near c on its four lines.
func (b *board) appendAligned(moves []move, c cell, s side, f flag) []move {
	f = s.own(f)
	for _, step := range steps {
		for at := int(c) - 4*step; at <= int(c)+4*step; at += step {
			if b.flags[at&cellMask]&f != 0 {
				moves = append(moves, move(at&cellMask))
			}
		}
	}
	return moves
}

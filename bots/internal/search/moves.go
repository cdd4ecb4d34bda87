package search

import (
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// urge is how promising a move looks. It is 0 only for a cell that is on no open
// line, where a mark is never better than one elsewhere.
func (b *board) urge(p *position, c bitboard.Cell) (sum int32) {
	w := &b.weights[p.turn&1]
	for _, l := range b.through[c] {
		sum += w.urge[p.tallies[l]]
	}
	return sum
}

// moveQueue hands out the moves of a position, the likeliest first. It weighs the
// others only once the hint has been tried, since that is often enough.
type moveQueue struct {
	hint      bitboard.Cell
	unweighed bitboard.Set
	count     int
	weighed   [rules.MaxSize * rules.MaxSize]int32 // an urge, and a cell in the low byte
}

func (q *moveQueue) next(b *board, p *position) (bitboard.Cell, bool) {
	if q.unweighed.Has(q.hint) {
		q.unweighed = q.unweighed.Without(q.hint)
		return q.hint, true
	}
	for c := range q.unweighed.All() {
		if urge := b.urge(p, c); urge > 0 {
			q.weighed[q.count] = urge<<8 | int32(c)
			q.count++
		}
	}
	q.unweighed = bitboard.Set{}
	if q.count == 0 {
		return 0, false
	}
	at, best := 0, int32(0)
	for i, move := range q.weighed[:q.count] {
		if move > best {
			at, best = i, move
		}
	}
	q.count--
	q.weighed[at] = q.weighed[q.count]
	return bitboard.Cell(best), true
}

package search

import (
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// priority is how promising a move looks. It is 0 only for a cell that is on no open
// line, where a mark is never better than one elsewhere.
func (b *board) priority(p *position, c bitboard.Cell) (sum int32) {
	w := &b.weights[p.turn&1]
	for _, l := range b.through[c] {
		sum += w.priority[p.tallies[l]]
	}
	return sum
}

// moveQueue hands out the moves of a position, the likeliest first. It scores the
// others only once the hint has been tried, since the hint often causes a cutoff.
type moveQueue struct {
	hint     bitboard.Cell
	unscored bitboard.Set
	count    int
	scored   [rules.MaxSize * rules.MaxSize]int32 // a priority, and a cell in the low byte
}

func (q *moveQueue) next(b *board, p *position) (bitboard.Cell, bool) {
	if q.unscored.Has(q.hint) {
		q.unscored = q.unscored.Without(q.hint)
		return q.hint, true
	}
	for c := range q.unscored.All() {
		if priority := b.priority(p, c); priority > 0 {
			q.scored[q.count] = priority<<8 | int32(c)
			q.count++
		}
	}
	q.unscored = bitboard.Set{}
	if q.count == 0 {
		return 0, false
	}
	at, best := 0, int32(0)
	for i, move := range q.scored[:q.count] {
		if move > best {
			at, best = i, move
		}
	}
	q.count--
	q.scored[at] = q.scored[q.count]
	return bitboard.Cell(best), true
}

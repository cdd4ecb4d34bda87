package gomoku

import (
	"math"
	"slices"
)

// moveQueue hands out the moves of a position, the likeliest first. It lists them only
// once the hint has been tried, since the hint often causes a cutoff.
type moveQueue struct {
	hint       cell
	threatened bool
	stage      stage
	moves      []move
	highest    int // priority
}

type stage uint8

const (
	atStart stage = iota
	afterHint
	nearMoves // the defences to a threat, or else the cells that add to a line of either side
	farMoves
)

// complete reports whether an empty queue has handed out every move that might not lose.
func (q *moveQueue) complete() bool {
	return q.threatened || q.stage == farMoves
}

// next returns a move, and how far its priority is below the highest. It goes on to the
// far moves only if asked to, or if none is near.
func (q *moveQueue) next(s *searcher, far bool) (c cell, gap int, ok bool) {
	if q.stage == atStart {
		q.stage, q.highest = afterHint, math.MinInt16
		if s.isFree(q.hint) {
			return q.hint, 0, true
		}
	}
	for {
		for len(q.moves) > 0 {
			bringBest(q.moves)
			m := q.moves[0]
			q.moves, q.highest = q.moves[1:], max(q.highest, m.priority())
			if m.cell() != q.hint {
				return m.cell(), q.highest - m.priority(), true
			}
		}
		if q.stage != afterHint && (!far || q.complete()) {
			return 0, 0, false
		}
		q.refill(s)
		far = far || len(q.moves) == 0
	}
}

// refill lists the moves of the next stage, at the end of the searcher's.
func (q *moveQueue) refill(s *searcher) {
	const near = addsToLine | addsToLine<<4
	first := len(s.moves)
	switch q.stage++; {
	case q.threatened:
		s.moves = s.appendDefences(s.moves)
	case q.stage == nearMoves:
		s.moves = s.appendFlagged(s.moves, near)
	default:
		s.moves = s.appendFree(s.moves)
		far := slices.DeleteFunc(s.moves[first:], func(m move) bool { return s.flags[m.cell()]&near != 0 })
		s.moves = s.moves[:first+len(far)]
	}
	q.moves = s.moves[first:]
	s.rate(q.moves)
	s.learned.promote(&s.board, q.moves)
}

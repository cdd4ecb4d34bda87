package grid

import "github.com/tictactoe/tictactoe/internal/bitboard"

// The bounds of QuietWin. As with ForcedWin, they count work rather than time.
const (
	maxQuietMoves = 3
	maxQuietWork  = 200_000 // for each number of quiet moves
)

// QuietWin looks for a win for me, to move, that reaches a forced win after a few
// moves that are not threats. After any reply it finds the rest of that win again,
// since that search is a part of this one.
func (b *Board) QuietWin(p Position) (move bitboard.Cell, found bool) {
	for moves := 1; moves <= maxQuietMoves && !found; moves++ {
		move, found = (&quietSearch{Board: b}).within(p, moves)
	}
	return move, found
}

type quietSearch struct {
	*Board
	work int
}

func (q *quietSearch) within(p Position, moves int) (bitboard.Cell, bool) {
	move, found, tries := q.forcedWin(p)
	q.work += 1 + tries
	if found || moves == 0 {
		return move, found
	}
	candidates, danger := q.Free(p), q.Wins(p.Swapped())
	if !danger.Empty() {
		candidates, moves = danger, moves+1 // a forced block does not count as a quiet move
	}
	for move := range candidates.All() {
		if q.work > maxQuietWork || danger.Count() > 1 {
			break
		}
		if q.winsAfterEveryReply(p.After(move), moves-1) && q.work <= maxQuietWork {
			return move, true
		}
	}
	return 0, false
}

// winsAfterEveryReply reports whether I win against every reply. The other side has no win in
// one, since within has blocked it.
func (q *quietSearch) winsAfterEveryReply(p Position, moves int) bool {
	// Skip a move that would not win even if the other side passed.
	if _, threatens := q.within(p, moves); !threatens {
		return false
	}
	for reply := range q.Free(p).All() {
		if _, wins := q.within(p.Against(reply), moves); !wins {
			return false
		}
	}
	return true
}

package grid

import "github.com/tictactoe/tictactoe/internal/bitboard"

// The bounds of QuietWin. As with ForcedWin, they count work rather than time.
const (
	maxQuietMoves = 3
	maxQuietWork  = 200_000 // for each number of quiet moves
)

// QuietWin looks for a win for me, to move, that comes down to forced wins after
// a few quiet moves. Whatever the reply, it finds the rest of it again: that is
// a part of the search that it has already done.
func (b *Board) QuietWin(p Position) (move bitboard.Cell, found bool) {
	for moves := 1; moves <= maxQuietMoves && !found; moves++ {
		move, found = (&quiet{Board: b}).within(p, moves)
	}
	return move, found
}

type quiet struct {
	*Board
	work int
}

func (q *quiet) within(p Position, moves int) (bitboard.Cell, bool) {
	move, found, tries := q.forcedWin(p)
	if q.work += 1 + tries; found || moves == 0 {
		return move, found
	}
	candidates, danger := q.Free(p), q.Wins(p.Swapped())
	if !danger.Empty() {
		candidates, moves = danger, moves+1 // a block is free
	}
	for move := range candidates.All() {
		if q.work > maxQuietWork || danger.Count() > 1 {
			break
		}
		if q.holds(p.After(move), moves-1) && q.work <= maxQuietWork {
			return move, true
		}
	}
	return 0, false
}

// holds reports whether I win against every reply. The other side has no win in
// one, since within has blocked it.
func (q *quiet) holds(p Position, moves int) bool {
	// A move that would not win even if they passed is not worth their replies.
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

package search

import (
	"github.com/tictactoe/tictactoe/bots/internal/limit"
	"github.com/tictactoe/tictactoe/internal/bitboard"
)

// bound is how an entry's score relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

// entry is the result of searching a position. It holds the marks themselves
// rather than a hash, so that no collision can spoil a proof.
type entry struct {
	marks [2]bitboard.Set
	score score
	move  bitboard.Cell
	depth uint8
	free  uint8
	bound bound
}

// noCell is on no board.
const noCell = bitboard.MaxCells - 1

// isFor never matches a selective entry to an exhaustive search, or the reverse.
func (e *entry) isFor(p *position, depth int) bool {
	return e.marks == p.marks && e.bound != 0 && (e.depth == exhaustive) == (depth == exhaustive)
}

// settles reports whether the entry's score can stand for a search.
func (e *entry) settles(depth int, alpha, beta score) bool {
	deepEnough := int(e.depth) >= depth
	return e.bound == exactly && deepEnough ||
		e.bound&atLeast != 0 && e.score >= beta && (deepEnough || e.score >= won) ||
		e.bound&atMost != 0 && e.score <= alpha && (deepEnough || e.score <= -won)
}

// bucket holds the entry nearest the root, which cost the most, and the latest.
type bucket [2]entry

// table is a transposition table: the results of positions already searched.
type table struct {
	limit.Table[bucket] // a power of two of them
}

func (t *table) bucketOf(p *position) *bucket {
	return &t.Buckets[p.hash&uint64(len(t.Buckets)-1)]
}

// find returns p's entry, or an empty one.
func (t *table) find(p *position, depth int) entry {
	b := t.bucketOf(p)
	for i := range b {
		if b[i].isFor(p, depth) {
			return b[i]
		}
	}
	return entry{move: noCell}
}

func (t *table) store(p *position, e entry) {
	e.marks, e.free = p.marks, uint8(p.free)
	switch b := t.bucketOf(p); {
	case b[0].isFor(p, int(e.depth)):
		b[0] = e
	case e.free >= b[0].free:
		b[0], b[1] = e, b[0]
	default:
		b[1] = e
	}
}

package gomoku

import (
	"sync/atomic"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
)

// A bucket is 32 bytes, so the tables in use come to at most 96 MiB.
const maxBuckets = 1 << 18

var tables = limit.NewPool[bucket]()

// bound is how an entry's score relates to the true one. It is 0 for no entry.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

// entry is the result of searching a position.
type entry struct {
	score score
	move  cell
	depth int16
	bound bound
}

// settles reports whether the entry's score can stand for a search.
func (e entry) settles(depth int, alpha, beta score) bool {
	deepEnough := int(e.depth) >= depth
	return e.bound == exactly && deepEnough ||
		e.bound&atLeast != 0 && e.score >= beta && (deepEnough || e.score >= won) ||
		e.bound&atMost != 0 && e.score <= alpha && (deepEnough || e.score <= -won)
}

func (e entry) isWin() bool { return e.bound&atLeast != 0 && e.score >= won }

// refine brings an estimate within the entry's bound.
func (e entry) refine(estimate score) score {
	if e.bound&atLeast != 0 && e.score > estimate || e.bound&atMost != 0 && e.score < estimate {
		return e.score
	}
	return estimate
}

// slot holds an entry, and its exclusive or with the position's whole hash. Threads share
// it with no lock: halves from two different writes match no position.
type slot struct {
	check, data atomic.Uint64
}

// bucket holds the deepest entry and the latest.
type bucket [2]slot

// table is a transposition table, with a power of two of buckets.
type table []bucket

// tableSize returns the number of buckets worth clearing for so many nodes.
func tableSize(nodes int) int {
	const nodesPerBucket = 8
	size := limit.MinBuckets
	for size < maxBuckets && size < nodes/nodesPerBucket {
		size *= 2
	}
	return size
}

func (t table) find(hash uint64) entry {
	b := &t[hash&uint64(len(t)-1)]
	for i := range b {
		if data := b[i].data.Load(); b[i].check.Load()^data == hash && data != 0 {
			return entry{score(int16(data)), cell(data >> 16), int16(data >> 32), bound(data >> 48)}
		}
	}
	return entry{move: noCell}
}

func (t table) store(hash uint64, e entry) {
	b := &t[hash&uint64(len(t)-1)]
	into := &b[0]
	if deepest := into.data.Load(); deepest != 0 && int16(deepest>>32) > e.depth && into.check.Load()^deepest != hash {
		into = &b[1]
	}
	data := uint64(uint16(e.score)) | uint64(e.move)<<16 | uint64(uint16(e.depth))<<32 | uint64(e.bound)<<48
	into.data.Store(data)
	into.check.Store(data ^ hash)
}

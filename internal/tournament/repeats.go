package tournament

import (
	"hash/maphash"

	"github.com/tictactoe/tictactoe/protocol"
)

const (
	// maxRemembered bounds the memory for finding repeats, to about 20 MB. Copies of later games go unnoticed.
	maxRemembered = 1 << 19

	// A pairing is exhausted by a run of this many repeats for each of its distinct games.
	// One more game, as likely as the others, would be missed once in 3,000 times.
	repeatsPerDistinct = 8
)

// gameSet remembers games by a hash of their sides and moves.
type gameSet struct {
	seed   maphash.Seed
	hashes map[uint64]struct{}
}

func newGameSet() gameSet {
	return gameSet{maphash.MakeSeed(), map[uint64]struct{}{}}
}

// add reports whether a game copies an earlier one. Only one that ended on the board can.
func (s gameSet) add(o Outcome) (repeated bool) {
	if o.Reason != protocol.ReasonLine && o.Reason != protocol.ReasonFull && o.Reason != protocol.ReasonBlocked || len(o.Moves) == 0 {
		return false
	}
	var hash maphash.Hash
	hash.SetSeed(s.seed)
	maphash.WriteComparable(&hash, match{o.X, o.O})
	for _, cell := range o.Moves {
		maphash.WriteComparable(&hash, cell)
	}
	_, repeated = s.hashes[hash.Sum64()]
	if len(s.hashes) < maxRemembered {
		s.hashes[hash.Sum64()] = struct{}{}
	}
	return repeated
}

// repeats counts the games of one pairing.
type repeats struct {
	distinct, copies int
	run              int // copies since the last distinct game
}

func (r *repeats) add(repeated bool) {
	if repeated {
		r.copies, r.run = r.copies+1, r.run+1
	} else {
		r.distinct, r.run = r.distinct+1, 0
	}
}

// exhausted reports whether more games would only be copies. With a book, and no more
// games than it has openings for each side, one pass through it shows that.
func (r *repeats) exhausted(book *BookInfo) bool {
	needed := repeatsPerDistinct * r.distinct
	if book != nil && r.distinct <= 2*book.Openings {
		needed = 2 * book.Openings
	}
	return r.run >= max(needed, 2*repeatsPerDistinct)
}

// exhausted reports whether no pairing can yield anything new. Until then all of them
// play on, so that their points compare. A format whose results decide later
// pairings plays every game.
func (t *Table) exhausted() bool {
	if t.Open || !t.format.allowsSPRT() || t.format.rounds(t.Settings) > 1 || len(t.pairings) < t.format.matches(t.Settings) {
		return false
	}
	for i := range t.repeats {
		if !t.repeats[i].exhausted(t.Book) {
			return false
		}
	}
	return true
}

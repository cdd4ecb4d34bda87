// Package match pairs players who seek a game. It is pure, with no goroutine, clock or I/O.
package match

import (
	"math"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// Two seeks match if their ratings differ by no more than their deviations
	// together, and this much more for each second that the earlier has waited.
	wideningPerSecond = 25

	// busyRecheck is how long a seek is passed over after its player was found busy.
	busyRecheck = 2 * time.Second
)

// Terms are what two seeks must have in common. They are sent between nodes.
type Terms struct {
	Variant rules.Variant  `json:"variant"`
	Clock   protocol.Clock `json:"clock"`
	Swap    bool           `json:"swap,omitempty"`
}

// Seek is a player's wish for an opponent. It is sent between nodes.
type Seek struct {
	Player    protocol.Player `json:"player"`
	Terms     Terms           `json:"terms"`
	Rating    float64         `json:"rating"`
	Deviation float64         `json:"deviation"`
	Since     time.Time       `json:"since"`
}

// Seeker is the connection that made a seek.
type Seeker interface {
	comparable

	// Present reports whether its client is known to be there.
	Present(now time.Time) bool
}

// Entry is a seek in a pool.
type Entry[S Seeker] struct {
	Seek
	Seeker S

	busyUntil time.Time
}

// Pool is the seeks that wait for an opponent. A player who is given one is reserved,
// and gets no other, until the game is saved or given up. The zero Pool is empty.
type Pool[S Seeker] struct {
	entries  []*Entry[S] // oldest first
	byTerms  map[Terms][]*Entry[S]
	reserved map[string]bool // by player
}

// Add returns the entry for a seek. A seeker has at most one for the same terms.
func (p *Pool[S]) Add(seek Seek, seeker S) *Entry[S] {
	if p.byTerms == nil {
		p.byTerms, p.reserved = map[Terms][]*Entry[S]{}, map[string]bool{}
	}
	for _, e := range p.byTerms[seek.Terms] {
		if e.Seeker == seeker {
			return e
		}
	}
	e := &Entry[S]{Seek: seek, Seeker: seeker}
	p.entries, p.byTerms[seek.Terms] = append(p.entries, e), append(p.byTerms[seek.Terms], e)
	return e
}

// Remove ends a seeker's seek for these terms.
func (p *Pool[S]) Remove(seeker S, terms Terms) {
	p.remove(func(e *Entry[S]) bool { return e.Seeker == seeker && e.Terms == terms })
}

// RemoveAll ends all the seeks of a seeker.
func (p *Pool[S]) RemoveAll(seeker S) {
	p.remove(func(e *Entry[S]) bool { return e.Seeker == seeker })
}

func (p *Pool[S]) remove(matches func(*Entry[S]) bool) {
	for _, e := range p.entries {
		if !matches(e) {
			continue
		}
		p.byTerms[e.Terms] = slices.DeleteFunc(p.byTerms[e.Terms], matches)
		if len(p.byTerms[e.Terms]) == 0 {
			delete(p.byTerms, e.Terms)
		}
	}
	p.entries = slices.DeleteFunc(p.entries, matches)
}

// Entries returns every seek, the oldest first. The slice is good until the next
// Add or Remove.
func (p *Pool[S]) Entries() []*Entry[S] {
	return p.entries
}

// Available reports whether a seek can be matched now.
func (p *Pool[S]) Available(e *Entry[S], now time.Time) bool {
	return !p.reserved[e.Player.ID] && !now.Before(e.busyUntil) && e.Seeker.Present(now)
}

// Pair returns the nearest opponent for a seek, and reserves both. It returns nil if
// nobody is near enough.
func (p *Pool[S]) Pair(e *Entry[S], now time.Time) *Entry[S] {
	if !p.Available(e, now) {
		return nil
	}
	opponent := p.ReserveNearest(e.Seek, func(Seek) bool { return true }, now)
	if opponent != nil {
		p.reserved[e.Player.ID] = true
	}
	return opponent
}

// ReserveNearest reserves the opponent who is nearest in rating to a seek, of those that
// are eligible. It returns nil if nobody is near enough.
func (p *Pool[S]) ReserveNearest(to Seek, eligible func(Seek) bool, now time.Time) (opponent *Entry[S]) {
	nearest := math.Inf(1)
	for _, other := range p.byTerms[to.Terms] {
		gap := math.Abs(to.Rating - other.Rating)
		waited := max(now.Sub(to.Since), now.Sub(other.Since))
		nearEnough := gap <= to.Deviation+other.Deviation+wideningPerSecond*waited.Seconds()
		if nearEnough && gap < nearest && other.Player.ID != to.Player.ID && eligible(other.Seek) && p.Available(other, now) {
			opponent, nearest = other, gap
		}
	}
	if opponent != nil {
		p.reserved[opponent.Player.ID] = true
	}
	return opponent
}

// Outcome is how a reservation ended.
type Outcome int

// The outcomes.
const (
	Matched   Outcome = iota // all the seeker's seeks end
	Unmatched                // the seek waits on
	Busy                     // the seek waits on, and is passed over for a while
)

// Release ends a reservation.
func (p *Pool[S]) Release(e *Entry[S], outcome Outcome, now time.Time) {
	delete(p.reserved, e.Player.ID)
	switch outcome {
	case Matched:
		p.RemoveAll(e.Seeker)
	case Busy:
		e.busyUntil = now.Add(busyRecheck)
	}
}

package hub

import (
	"math"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Two seekers match if their ratings differ by no more than their deviations
// together, and this much more for each second that the earlier has waited.
const wideningPerSecond = 25

// terms are what two seekers must both want.
type terms struct {
	variant rules.Variant
	clock   protocol.Clock
}

type seeker struct {
	client   *Client
	terms    terms
	strength Strength
	since    time.Time
}

// unseek ends a client's seek, or all of them if terms is zero.
type unseek struct {
	client *Client
	terms  terms
}

// seekers is who waits on each set of terms, longest first.
type seekers map[terms][]seeker

// add returns an opponent for a new seeker, or nil if they must wait.
func (s seekers) add(newcomer seeker) *Client {
	if newcomer.client.outbox.isClosed() {
		return nil // its Close may already have ended its seeks
	}
	waiting := s[newcomer.terms]
	if !slices.ContainsFunc(waiting, func(w seeker) bool { return w.client == newcomer.client }) {
		s[newcomer.terms] = append(waiting, newcomer)
	}
	return s.match(newcomer, newcomer.since)
}

// match returns the nearest opponent who is near enough, and ends all the seeks
// of both connections.
func (s seekers) match(one seeker, now time.Time) (opponent *Client) {
	nearest := math.Inf(1)
	for _, other := range s[one.terms] {
		gap := math.Abs(one.strength.Rating - other.strength.Rating)
		waited := max(now.Sub(one.since), now.Sub(other.since))
		if gap < nearest && gap <= one.strength.Deviation+other.strength.Deviation+wideningPerSecond*waited.Seconds() &&
			other.client.player().ID != one.client.player().ID && !other.client.outbox.isClosed() {
			opponent, nearest = other.client, gap
		}
	}
	if opponent != nil {
		s.remove(unseek{client: opponent})
		s.remove(unseek{client: one.client})
	}
	return opponent
}

// widen matches those whom waiting has made near enough.
func (s seekers) widen(now time.Time, matched func(one seeker, opponent *Client)) {
	for wanted := range s {
		for i := 0; i < len(s[wanted]); i++ {
			if one := s[wanted][i]; !one.client.outbox.isClosed() {
				if opponent := s.match(one, now); opponent != nil {
					matched(one, opponent)
					i = -1 // the list has changed
				}
			}
		}
	}
}

func (s seekers) remove(u unseek) {
	for wanted, waiting := range s {
		if u.terms != wanted && u.terms != (terms{}) {
			continue
		}
		s[wanted] = slices.DeleteFunc(waiting, func(w seeker) bool { return w.client == u.client })
		if len(s[wanted]) == 0 {
			delete(s, wanted)
		}
	}
}

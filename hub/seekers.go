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
	Variant rules.Variant
	Clock   protocol.Clock
}

// wish is a seek, as nodes tell each other of it.
type wish struct {
	Player   protocol.Player
	Terms    terms
	Strength Strength
	Since    time.Time
}

type seeker struct {
	client *Client
	wish
}

func (s seeker) free() bool {
	return !s.client.courting && !s.client.outbox.isClosed()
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
	waiting := s[newcomer.Terms]
	if !slices.ContainsFunc(waiting, func(w seeker) bool { return w.client == newcomer.client }) {
		s[newcomer.Terms] = append(waiting, newcomer)
	}
	return s.match(newcomer, newcomer.Since)
}

// match returns the nearest opponent who is near enough, and ends all the seeks
// of both connections.
func (s seekers) match(one seeker, now time.Time) (opponent *Client) {
	if !one.free() {
		return nil
	}
	if opponent = s.nearest(one.wish, now).client; opponent != nil {
		s.remove(unseek{client: opponent})
		s.remove(unseek{client: one.client})
	}
	return opponent
}

// nearest returns the zero seeker if nobody is near enough.
func (s seekers) nearest(one wish, now time.Time) (opponent seeker) {
	nearest := math.Inf(1)
	for _, other := range s[one.Terms] {
		gap := math.Abs(one.Strength.Rating - other.Strength.Rating)
		waited := max(now.Sub(one.Since), now.Sub(other.Since))
		if gap < nearest && gap <= one.Strength.Deviation+other.Strength.Deviation+wideningPerSecond*waited.Seconds() &&
			other.Player.ID != one.Player.ID && other.free() {
			opponent, nearest = other, gap
		}
	}
	return opponent
}

// take ends the seeks of the client that has a wish, and returns nil if none has.
func (s seekers) take(w wish) *Client {
	for _, one := range s[w.Terms] {
		if one.Player.ID == w.Player.ID && one.free() {
			s.remove(unseek{client: one.client})
			return one.client
		}
	}
	return nil
}

func (s seekers) all() (all []seeker) {
	for _, waiting := range s {
		all = append(all, waiting...)
	}
	return all
}

// widen matches those whom waiting has made near enough.
func (s seekers) widen(now time.Time, matched func(one seeker, opponent *Client)) {
	for wanted := range s {
		for i := 0; i < len(s[wanted]); i++ {
			if one := s[wanted][i]; one.free() {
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

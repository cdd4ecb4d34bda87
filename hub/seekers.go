package hub

import (
	"math"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// Two seekers match if their ratings differ by no more than their deviations
	// together, and this much more for each second that the earlier has waited.
	wideningPerSecond = 25

	// A seeker is pinged each second, and is not matched after this much silence.
	seekerSilence = 3 * time.Second

	// busyRecheck is how long a seeker who is in a timed game is passed over.
	busyRecheck = 2 * time.Second
)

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

// unseek ends a client's seek, or all of them if terms is zero.
type unseek struct {
	client *Client
	terms  terms
}

// settlement ends the reservation of a seeker.
type settlement struct {
	seeker
	matched, busy bool
}

// seekers is who waits for an opponent. A seeker who has one is reserved until
// the game is saved or found impossible.
type seekers struct {
	waiting  map[terms][]seeker // longest first
	reserved map[string]bool    // by player
}

func (s seekers) available(one seeker, now time.Time) bool {
	return !s.reserved[one.Player.ID] && !now.Before(one.client.busyUntil) && one.client.present(now)
}

// add returns an opponent for a new seeker, or the zero seeker if they must wait.
func (s seekers) add(newcomer seeker) seeker {
	if newcomer.client.outbox.isClosed() {
		return seeker{} // its Close may already have ended its seeks
	}
	waiting := s.waiting[newcomer.Terms]
	if !slices.ContainsFunc(waiting, func(w seeker) bool { return w.client == newcomer.client }) {
		s.waiting[newcomer.Terms] = append(waiting, newcomer)
	}
	return s.match(newcomer, newcomer.Since)
}

// match returns the nearest opponent who is near enough, and reserves both.
func (s seekers) match(one seeker, now time.Time) (opponent seeker) {
	if !s.available(one, now) {
		return seeker{}
	}
	opponent = s.nearest(one.wish, now)
	if opponent.client != nil {
		s.reserved[one.Player.ID], s.reserved[opponent.Player.ID] = true, true
	}
	return opponent
}

// nearest returns the zero seeker if nobody is near enough.
func (s seekers) nearest(one wish, now time.Time) (opponent seeker) {
	nearest := math.Inf(1)
	for _, other := range s.waiting[one.Terms] {
		gap := math.Abs(one.Strength.Rating - other.Strength.Rating)
		waited := max(now.Sub(one.Since), now.Sub(other.Since))
		if gap < nearest && gap <= one.Strength.Deviation+other.Strength.Deviation+wideningPerSecond*waited.Seconds() &&
			other.Player.ID != one.Player.ID && s.available(other, now) {
			opponent, nearest = other, gap
		}
	}
	return opponent
}

// take reserves the seeker that has a wish, and returns the zero seeker if none has.
func (s seekers) take(w wish, now time.Time) seeker {
	for _, one := range s.waiting[w.Terms] {
		if one.Player.ID == w.Player.ID && s.available(one, now) {
			s.reserved[one.Player.ID] = true
			return one
		}
	}
	return seeker{}
}

// settle ends a reservation, and with a match all the seeks of that connection.
func (s seekers) settle(result settlement, now time.Time) {
	delete(s.reserved, result.Player.ID)
	if result.busy {
		result.client.busyUntil = now.Add(busyRecheck)
	}
	if result.matched {
		s.remove(unseek{client: result.client})
	}
}

func (s seekers) all() (all []seeker) {
	for _, waiting := range s.waiting {
		all = append(all, waiting...)
	}
	return all
}

func (s seekers) remove(u unseek) {
	for wanted, waiting := range s.waiting {
		if u.terms != wanted && u.terms != (terms{}) {
			continue
		}
		s.waiting[wanted] = slices.DeleteFunc(waiting, func(w seeker) bool { return w.client == u.client })
		if len(s.waiting[wanted]) == 0 {
			delete(s.waiting, wanted)
		}
	}
}

package room

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	challengeLife  = 30 * time.Second
	invitationLife = 24 * time.Hour
	idleGameLife   = 7 * 24 * time.Hour

	// outageGrace lets clients come back before a timer starts again.
	outageGrace = 15 * time.Second
)

// deadline returns when the game ends if nobody acts, and why, or the zero time
// if it is over. An outage that lasted until resumed is charged to nobody.
func (g Game) deadline(resumed time.Time) (time.Time, protocol.Reason) {
	switch {
	case g.Status.Over():
		return time.Time{}, ""
	case g.challenging():
		return timerStart(g.CreatedAt, resumed).Add(challengeLife), protocol.ReasonCancelled
	case g.Status == protocol.Waiting:
		return g.CreatedAt.Add(invitationLife), protocol.ReasonExpired
	default:
		return g.ChangedAt.Add(idleGameLife), protocol.ReasonExpired
	}
}

// timerStart returns when a timer counts from. Stored times are whole
// milliseconds, so one that was saved as the outage ended is not taken as older.
func timerStart(saved, resumed time.Time) time.Time {
	if saved.Before(resumed.Truncate(time.Millisecond)) {
		return resumed.Add(outageGrace)
	}
	return saved
}

// lapse is the step that time alone takes.
func lapse(g Game, resumed, now time.Time) outcome {
	at, reason := g.deadline(resumed)
	if at.IsZero() || now.Before(at) {
		return outcome{}
	}
	return change(g.ended(protocol.Aborted, rules.Empty, reason), now)
}

// busy reports whether the game needs its room even with nobody following: a
// short timer is running, or a house bot owes an answer.
func (g Game) busy() bool {
	for _, offer := range g.Offers {
		if g.Seats.Of(offer.By.Other()).House {
			return true
		}
	}
	return g.challenging() || g.Status == protocol.Play && g.Seats.Of(g.turn()).House
}

// WakeAt returns when an unfinished game next needs its room, even if nobody
// asks for it.
func (g Game) WakeAt() time.Time {
	if g.busy() || g.Status.Over() {
		return g.ChangedAt
	}
	at, _ := g.deadline(time.Time{})
	return at
}

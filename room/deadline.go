package room

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	challengeLife  = 30 * time.Second
	firstMoveLife  = 30 * time.Second // in a matched game
	invitationLife = 24 * time.Hour
	idleGameLife   = 7 * 24 * time.Hour
)

// deadline returns when the game ends if nobody acts, and why, or the zero time
// if it is over.
func (g *Game) deadline(m Moment) (at time.Time, reason protocol.Reason) {
	switch {
	case g.Status.Over():
		return time.Time{}, ""
	case g.inTournament():
		return g.tournamentDeadline(m)
	case g.challenging():
		return g.timerStart(g.CreatedAt, m).Add(challengeLife), protocol.ReasonCancelled
	case g.Status == protocol.Waiting:
		return g.CreatedAt.Add(invitationLife), protocol.ReasonExpired
	}
	limit, timed := g.turnLimit()
	switch {
	case g.awaitsFirstMove() && (!timed || limit > firstMoveLife):
		return g.turnStart(m).Add(firstMoveLife), protocol.ReasonAbandoned
	case timed:
		return g.turnStart(m).Add(limit + m.allowance()), protocol.ReasonTime
	default:
		return g.ChangedAt.Add(idleGameLife), protocol.ReasonExpired
	}
}

func (g *Game) awaitsFirstMove() bool {
	return g.Matched && !g.Underway
}

// lapse is the step that time alone takes.
func lapse(g *Game, m Moment) outcome {
	if at, reason := g.deadline(m); !at.IsZero() && !m.Now.Before(at) {
		return expire(g, m, reason)
	}
	if at := g.offerExpiry(m); !at.IsZero() && !m.Now.Before(at) {
		next := *g
		next.Offers = nil
		return change(next, m.Now)
	}
	return outcome{}
}

func expire(g *Game, m Moment, reason protocol.Reason) outcome {
	switch reason {
	case protocol.ReasonForfeit:
		return forfeitAbsentee(*g, m)
	case protocol.ReasonTime:
		return award(*g, m, g.turn().Other(), reason)
	default:
		return finish(*g, m, protocol.Aborted, rules.Empty, reason)
	}
}

// award gives a side the win for the other's absence, or a tie if it could never
// have made a line.
func award(g Game, m Moment, side rules.Mark, reason protocol.Reason) outcome {
	if !g.Board.CanWin(side) {
		return finish(g, m, protocol.Tie, rules.Empty, reason)
	}
	return finish(g, m, protocol.Win, side, reason)
}

// Occupies reports whether the game should keep a player from being matched: it is
// timed, or is a match that they got after they began to seek. Unless its timer is
// short, it does so only for a while after each change.
func (g *Game) Occupies(player string, seeking, now time.Time) bool {
	urgent := g.hasClock() || g.MoveTime > 0 || g.Matched && g.CreatedAt.After(seeking)
	if g.Status != protocol.Play || g.sideOf(player) == rules.Empty || !urgent {
		return false
	}
	limit, timed := g.turnLimit()
	return timed && limit < time.Hour || now.Sub(g.ChangedAt) < 5*time.Minute
}

// busy reports whether the game needs its room even with nobody following: a
// short timer is running, or a house bot owes an answer.
func (g *Game) busy() bool {
	for _, offer := range g.Offers {
		if g.Seats.Of(offer.By.Other()).House {
			return true
		}
	}
	if g.Status != protocol.Play {
		return g.challenging()
	}
	_, timed := g.turnLimit()
	return timed || g.awaitsFirstMove() || g.Seats.Of(g.turn()).House
}

// WakeAt returns when an unfinished game next needs its room, even if nobody
// asks for it.
func (g *Game) WakeAt() time.Time {
	if g.busy() || g.Status.Over() {
		return g.ChangedAt
	}
	at, _ := g.deadline(Moment{})
	return at
}

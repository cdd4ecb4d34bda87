package game

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	challengeTimeout  = 30 * time.Second
	invitationTimeout = 24 * time.Hour
	idleGameTimeout   = 7 * 24 * time.Hour
)

// NextDeadline returns when [ApplyDeadline] will change the game if nobody acts, or
// the zero time for never.
func (g *Game) NextDeadline(m Moment) time.Time {
	if g.Status.Over() {
		return g.rematchOfferExpiry(m)
	}
	at, _ := g.endDeadline(m)
	return at
}

// ApplyDeadline returns the change that the passing of time has caused, if any.
func ApplyDeadline(g *Game, m Moment) []Change {
	if at := g.NextDeadline(m); at.IsZero() || m.Now.Before(at) {
		return nil
	}
	if g.Status.Over() {
		next, changes := g.change(Updated, m.Now)
		next.Offers = nil
		return changes
	}
	switch _, reason := g.endDeadline(m); reason {
	case protocol.ReasonForfeit:
		if g.hasClock() {
			return forfeit(g, m, g.noShow(), DetailNoShow)
		}
		absent, _ := g.absentee(m)
		return forfeit(g, m, absent, DetailAway)
	case protocol.ReasonTime:
		return award(g, m, g.Turn().Other(), reason)
	default:
		return g.finish(m, protocol.Aborted, rules.Empty, reason)
	}
}

// endDeadline returns when an unfinished game ends if nobody acts, and why.
func (g *Game) endDeadline(m Moment) (at time.Time, reason protocol.Reason) {
	limit, limited := g.turnLimit()
	switch {
	case g.Policy.Compulsory && !g.hasClock():
		return g.compulsoryDeadline(m)
	case g.Policy.Compulsory && g.firstMoveIsTimed():
		return g.turnStart(m).Add(g.Policy.FirstMoveTime), protocol.ReasonForfeit
	case g.awaitsBot():
		return g.timerStart(g.CreatedAt, m).Add(challengeTimeout), protocol.ReasonCancelled
	case g.Status == protocol.Waiting:
		return g.CreatedAt.Add(invitationTimeout), protocol.ReasonExpired
	case g.firstMoveIsTimed() && (!limited || limit > g.Policy.FirstMoveTime):
		return g.turnStart(m).Add(g.Policy.FirstMoveTime), protocol.ReasonAbandoned
	case limited:
		return g.turnStart(m).Add(limit + m.forgivenLag()), protocol.ReasonTime
	default:
		return g.ChangedAt.Add(idleGameTimeout), protocol.ReasonExpired
	}
}

func (g *Game) firstMoveIsTimed() bool {
	return g.Policy.FirstMoveTime > 0 && !g.Underway
}

// firstMoveMs returns how long the side on turn has until it forfeits for not showing up, or 0.
func (g *Game) firstMoveMs(m Moment) int {
	if !g.Policy.Compulsory || !g.firstMoveIsTimed() || g.Status != protocol.Play {
		return 0
	}
	return int(max(1, g.NextDeadline(m).Sub(m.Now).Milliseconds()))
}

// NeedsRoom reports whether the game must stay in memory even with nobody following:
// a short timer is running, or a house bot owes an answer.
func (g *Game) NeedsRoom() bool {
	for _, offer := range g.Offers {
		if g.Seats.Of(offer.By.Other()).House {
			return true
		}
	}
	if g.Status != protocol.Play {
		return g.awaitsBot()
	}
	_, limited := g.turnLimit()
	return limited || g.firstMoveIsTimed() || g.Seats.Of(g.Turn()).House
}

// WakeAt returns when an unfinished game next needs a room, even if nobody asks for it.
func (g *Game) WakeAt() time.Time {
	if g.NeedsRoom() || g.Status.Over() {
		return g.ChangedAt
	}
	return g.NextDeadline(Moment{})
}

// Occupies reports whether the game should keep a player from being matched: it is
// timed, or it began after they began to seek and times their first move. Unless its
// timer is short, it does so only for a while after each change.
func (g *Game) Occupies(player string, seekingSince, now time.Time) bool {
	urgent := g.Timed() || g.Policy.FirstMoveTime > 0 && g.CreatedAt.After(seekingSince)
	if g.Status != protocol.Play || g.SideOf(player) == rules.Empty || !urgent {
		return false
	}
	limit, limited := g.turnLimit()
	return limited && limit < time.Hour || now.Sub(g.ChangedAt) < 5*time.Minute
}

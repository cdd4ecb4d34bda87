package game

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// ForfeitAfter is how long a compulsory game waits for a player who is away.
const ForfeitAfter = 30 * time.Second

// The details of a forfeit by a side that is not there to play.
const (
	DetailAway      = "away for 30 s"
	DetailWithdrawn = "withdrawn"
	DetailNoShow    = "did not show up"
	DetailPaused    = "paused"
)

// absentee returns the side that has been away for longest, and when it forfeits, or
// Empty if both are here. Of two that left together, it is X.
func (g *Game) absentee(m Moment) (side rules.Mark, forfeitsAt time.Time) {
	for _, s := range sides {
		since := m.awaySince(s)
		if !g.Seats.Of(s).Taken {
			since = g.CreatedAt
		}
		if at := g.timerStart(since, m).Add(ForfeitAfter); !since.IsZero() && (side == rules.Empty || at.Before(forfeitsAt)) {
			side, forfeitsAt = s, at
		}
	}
	return side, forfeitsAt
}

// noShow returns the side that a game with a clock waits for: a bot that has yet to
// sit down, or else the side on turn.
func (g *Game) noShow() rules.Mark {
	for _, side := range sides {
		if !g.Seats.Of(side).Taken {
			return side
		}
	}
	return g.Turn()
}

// compulsoryDeadline adds the wait for an absent player to the time for their move.
// However often they leave, it is added once.
func (g *Game) compulsoryDeadline(m Moment) (time.Time, protocol.Reason) {
	absent, forfeitsAt := g.absentee(m)
	if g.Status == protocol.Waiting {
		return forfeitsAt, protocol.ReasonForfeit
	}
	late := g.turnStart(m).Add(g.MoveTime)
	if g.Budgets != nil {
		late = g.turnStart(m).Add(g.budgetLimit() + maxLag) // a move that comes before this is timed exactly
	}
	if !m.awaySince(g.Turn()).IsZero() || m.cameBack(g.Turn()).After(g.TurnBegan) {
		late = late.Add(ForfeitAfter)
	}
	if absent != rules.Empty && !forfeitsAt.After(late) {
		return forfeitsAt, protocol.ReasonForfeit
	}
	return late, protocol.ReasonTime
}

// forfeit seats whoever has yet to sit down, since a result needs both players.
func forfeit(g *Game, m Moment, side rules.Mark, detail string) []Change {
	next, changes := g.change(Ended, m.Now)
	next.Seats.X.Taken, next.Seats.O.Taken, next.Detail = true, true, detail
	next.end(m, protocol.Win, side.Other(), protocol.ReasonForfeit)
	return changes
}

// Forfeited returns a game that has yet to be saved, as lost by a side before it begins.
func (g *Game) Forfeited(side rules.Mark, detail string) Game {
	return forfeit(g, Moment{Now: g.CreatedAt}, side, detail)[0].Game
}

// Walkover reports whether the game was lost by a side that was not there to begin it.
func (g *Game) Walkover() bool {
	return g.Reason == protocol.ReasonForfeit && !g.Underway && (g.Detail == DetailAway || g.Detail == DetailWithdrawn)
}

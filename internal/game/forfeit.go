package game

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// forfeitAfter is how long a compulsory game waits for a player who is away.
const forfeitAfter = 30 * time.Second

// absentee returns the side that has been away for longest, and when it forfeits, or
// Empty if both are here. Of two that left together, it is X.
func (g *Game) absentee(m Moment) (side rules.Mark, forfeitsAt time.Time) {
	for _, s := range sides {
		since := m.AwaySince.Of(s)
		if !g.Seats.Of(s).Taken {
			since = g.CreatedAt
		}
		if at := g.timerStart(since, m).Add(forfeitAfter); !since.IsZero() && (side == rules.Empty || at.Before(forfeitsAt)) {
			side, forfeitsAt = s, at
		}
	}
	return side, forfeitsAt
}

// compulsoryDeadline adds the wait for an absent player to the time for their move.
// However often they leave, it is added once.
func (g *Game) compulsoryDeadline(m Moment) (time.Time, protocol.Reason) {
	absent, forfeitsAt := g.absentee(m)
	if g.Status == protocol.Waiting {
		return forfeitsAt, protocol.ReasonForfeit
	}
	late := g.turnStart(m).Add(g.MoveTime)
	if !m.AwaySince.Of(g.Turn()).IsZero() || m.CameBack.Of(g.Turn()).After(g.TurnBegan) {
		late = late.Add(forfeitAfter)
	}
	if absent != rules.Empty && !forfeitsAt.After(late) {
		return forfeitsAt, protocol.ReasonForfeit
	}
	return late, protocol.ReasonTime
}

func forfeitAbsentee(g *Game, m Moment) []Change {
	side, _ := g.absentee(m)
	return forfeit(g, m, side, fmt.Sprintf("away for %.0f s", forfeitAfter.Seconds()))
}

// forfeit seats whoever has yet to sit down, since a result needs both players.
func forfeit(g *Game, m Moment, side rules.Mark, detail string) []Change {
	next, changes := g.change(Ended, m.Now)
	next.Seats.X.Taken, next.Seats.O.Taken, next.Detail = true, true, detail
	next.end(m, protocol.Win, side.Other(), protocol.ReasonForfeit)
	return changes
}

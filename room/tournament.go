package room

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// awayLife is how long a tournament's game waits for a bot that has gone.
const awayLife = 30 * time.Second

// Slot is a game's place in a tournament. The zero Slot is none.
type Slot struct {
	Tournament string
	Number     int // from 1, in the order of the schedule
	Round      int
	Think      time.Duration // that a bot is asked to take for a move
	Seed       int64         // for house bots
}

func (g *Game) inTournament() bool {
	return g.Slot.Tournament != ""
}

// absentee returns the side that a tournament's game has waited for longest, and
// when it forfeits, or Empty if both are here. Of two, it is X, which each side
// of a pairing is in turn.
func (g *Game) absentee(m Moment) (side rules.Mark, forfeits time.Time) {
	for _, s := range sides {
		since := m.awaySince.Of(s)
		if !g.Seats.Of(s).Taken {
			since = g.CreatedAt
		}
		if at := g.timerStart(since, m).Add(awayLife); !since.IsZero() && (side == rules.Empty || at.Before(forfeits)) {
			side, forfeits = s, at
		}
	}
	return side, forfeits
}

// tournamentDeadline does not let the time for a move cut short the wait for a
// bot that has gone. However often it goes, that wait is added once.
func (g *Game) tournamentDeadline(m Moment) (time.Time, protocol.Reason) {
	absent, forfeits := g.absentee(m)
	if g.Status == protocol.Waiting {
		return forfeits, protocol.ReasonForfeit
	}
	late := g.turnStart(m).Add(g.MoveTime)
	if !m.awaySince.Of(g.turn()).IsZero() || m.cameBack.Of(g.turn()).After(g.TurnBegan) {
		late = late.Add(awayLife)
	}
	if absent != rules.Empty && !forfeits.After(late) {
		return forfeits, protocol.ReasonForfeit
	}
	return late, protocol.ReasonTime
}

func forfeitAbsentee(g Game, m Moment) outcome {
	side, _ := g.absentee(m)
	return forfeit(g, m, side, fmt.Sprintf("away for %.0f s", awayLife.Seconds()))
}

func refuseInTournament(what protocol.Proposal) outcome {
	return refuse(protocol.NotAllowed, "A game in a tournament has no %s.", what)
}

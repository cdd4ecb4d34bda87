package game

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// selfTimedSlack is how long a self-timed side may wait, as for a core, before the game gives up on it.
const selfTimedSlack = time.Hour

// budgetLimit returns the longest that the side on turn may take: its time and the rest of its margin.
func (g *Game) budgetLimit() time.Duration {
	own := g.Budgets.Of(g.Turn())
	allowedMs, marginMs := own.Left(protocol.TimesOf(g.Turn(), g.OpeningMoves, g.TimesMs))
	limit := time.Duration(allowedMs+max(0, marginMs)) * time.Millisecond
	if own.SelfTimed {
		return limit + selfTimedSlack
	}
	return limit
}

// timeTaken returns what a move took, from when the side could see that it was on turn.
// Saving, the pace, the network and an outage are not charged.
func (g *Game) timeTaken(by *Actor, m *protocol.Move) time.Duration {
	if m.ThinkMs != nil && g.Budgets.Of(g.Turn()).SelfTimed {
		return time.Duration(min(max(0, int64(*m.ThinkMs)), by.Now.Sub(g.TurnBegan).Milliseconds())) * time.Millisecond
	}
	start := g.timerStart(g.TurnBegan, by.Moment)
	for _, shown := range []time.Time{by.TurnShown, by.cameBack(g.Turn())} {
		if shown.After(start) {
			start = shown
		}
	}
	return max(0, by.Now.Sub(start)-by.Held-by.forgivenLag()).Truncate(time.Millisecond)
}

package game

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// ClaimAfter is how long a player must have been away before the other can claim the game.
const ClaimAfter = time.Minute

// ClaimableAt returns when the side that stayed can claim the game, or the zero time
// if nobody can wait for that.
func (g *Game) ClaimableAt(m Moment) time.Time {
	since := m.LastLeft()
	if !g.Policy.Claimable || g.Status != protocol.Play || since.IsZero() {
		return time.Time{}
	}
	return g.timerStart(since, m).Add(ClaimAfter)
}

// claim wins a game whose other player has gone.
func claim(g *Game, by Actor) ([]Change, error) {
	side := g.SideOf(by.Player.ID)
	since := by.awaySince(side.Other())
	switch wait := g.timerStart(since, by.Moment).Add(ClaimAfter).Sub(by.Now); {
	case side == rules.Empty:
		return nil, errSpectator
	case g.Status != protocol.Play:
		return nil, g.checkInPlay()
	case !g.Policy.Claimable:
		return nil, protocol.NotAllowed.Errorf("Only a game against a stranger can be claimed. This one waits for your friend.")
	case since.IsZero():
		return nil, protocol.NotAllowed.Errorf("Your opponent is here. You can claim once they have been away for a minute.")
	case wait > 0:
		early := protocol.NotAllowed.Errorf("Your opponent still has %d s to come back.", (wait+time.Second-1)/time.Second)
		early.RetryMs = int((wait + time.Millisecond - 1) / time.Millisecond)
		return nil, early
	default:
		return award(g, by.Moment, side, protocol.ReasonAbandoned), nil
	}
}

// award gives a side the win for the other's absence, or a tie if it could never
// have made a line.
func award(g *Game, m Moment, side rules.Mark, reason protocol.Reason) []Change {
	if !g.Board.CanWin(side) {
		return g.finish(m, protocol.Tie, rules.Empty, reason)
	}
	return g.finish(m, protocol.Win, side, reason)
}

package room

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

const (
	// outageGrace lets clients come back before a timer starts again.
	outageGrace = 15 * time.Second

	// maxAllowance is the most of a move's time that is put down to the network.
	// A client can feign lag, so this is also the most that it gains.
	maxAllowance = 500 * time.Millisecond
)

// Moment is what a game's timers are read against.
type Moment struct {
	Now     time.Time
	Resumed time.Time // when the last outage ended

	lag time.Duration // the measured round trip to the side on turn

	// When each side stopped following, or zero while it follows, and when it
	// last came back from that.
	awaySince, cameBack protocol.Sides[time.Time]
}

func (m Moment) allowance() time.Duration {
	return min(m.lag, maxAllowance)
}

// timerStart returns when a timer that was set at saved counts from. An outage
// is charged to nobody. Stored times are whole milliseconds, so a game that was
// made as the outage ended is not taken as older.
func (g *Game) timerStart(saved time.Time, m Moment) time.Time {
	if back := m.Resumed.Add(outageGrace); g.CreatedAt.Before(m.Resumed.Truncate(time.Millisecond)) && saved.Before(back) {
		return back
	}
	return saved
}

// turnStart leaves out the pace, during which no move could be played.
func (g *Game) turnStart(m Moment) time.Time {
	return g.timerStart(g.TurnBegan.Add(g.pace()), m)
}

// increment returns what the move of this index gains. Each side's first gains
// nothing, since no clock has run yet.
func (g *Game) increment(move int) time.Duration {
	if move < g.OpeningMoves+len(sides) {
		return 0
	}
	return time.Duration(g.Clock.IncrementMs) * time.Millisecond
}

func (g *Game) hasClock() bool {
	return g.Clock != protocol.Clock{}
}

func (g *Game) clockRuns() bool {
	return g.hasClock() && g.Status == protocol.Play && g.Underway
}

// turnLimit returns the time that the side on turn has for this move, if limited.
func (g *Game) turnLimit() (limit time.Duration, timed bool) {
	if left := g.TimeLeft.Of(g.turn()); g.clockRuns() && (g.MoveTime == 0 || left < g.MoveTime) {
		return left, true
	}
	return g.MoveTime, g.MoveTime > 0
}

// timeLeft returns the clocks with the turn so far taken off, but for forgiven.
func (g *Game) timeLeft(m Moment, forgiven time.Duration) protocol.Sides[time.Duration] {
	if !g.clockRuns() {
		return g.TimeLeft
	}
	used := max(0, m.Now.Sub(g.turnStart(m))-forgiven)
	return g.TimeLeft.With(g.turn(), max(0, g.TimeLeft.Of(g.turn())-used).Truncate(time.Millisecond))
}

// endTurn charges the side on turn, before the board changes.
func (g *Game) endTurn(m Moment) {
	g.TimeLeft, g.TurnBegan, g.BoardSeq, g.Offers = g.timeLeft(m, m.allowance()), m.Now, g.Seq+1, nil
}

// shownClocks returns the clocks for an event, and how long the running one
// stands still before it counts down.
func (g *Game) shownClocks(m Moment) (leftMs *protocol.Sides[int], graceMs int, running bool) {
	if !g.hasClock() {
		return nil, 0, false
	}
	if g.clockRuns() {
		graceMs = int(max(0, g.turnStart(m).Sub(m.Now).Milliseconds()))
	}
	left := g.timeLeft(m, 0)
	return &protocol.Sides[int]{X: int(left.X.Milliseconds()), O: int(left.O.Milliseconds())}, graceMs, g.clockRuns()
}

func (g *Game) shownClock() *protocol.Clock {
	if !g.hasClock() {
		return nil
	}
	return &g.Clock
}

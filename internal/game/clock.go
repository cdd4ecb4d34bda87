package game

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

const (
	// outageGrace lets clients come back before a timer starts again.
	outageGrace = 15 * time.Second

	// maxLag is the most of a move's time that is put down to the network. A client
	// can feign lag, so this is also the most that it gains.
	maxLag = 500 * time.Millisecond
)

// Moment is what a game's timers are read against.
type Moment struct {
	Now     time.Time
	Resumed time.Time     // when the last outage ended
	Lag     time.Duration // the measured round trip to the side on turn
	*Absences
}

func (m Moment) forgivenLag() time.Duration {
	return min(m.Lag, maxLag)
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

// Timed reports whether the game has a clock, or a limit on each move.
func (g *Game) Timed() bool {
	return g.hasClock() || g.MoveTime > 0
}

// ClockRuns reports whether the clock of the side on turn is running.
func (g *Game) ClockRuns() bool {
	return g.hasClock() && g.Status == protocol.Play && g.Underway
}

// turnLimit returns the time that the side on turn has for this move, if limited.
func (g *Game) turnLimit() (limit time.Duration, limited bool) {
	if left := g.TimeLeft.Of(g.Turn()); g.ClockRuns() && (g.MoveTime == 0 || left < g.MoveTime) {
		return left, true
	}
	return g.MoveTime, g.MoveTime > 0
}

// timeLeft returns the clocks with the turn so far taken off, less what is forgiven.
func (g *Game) timeLeft(m Moment, forgiven time.Duration) protocol.Sides[time.Duration] {
	if !g.ClockRuns() {
		return g.TimeLeft
	}
	used := max(0, m.Now.Sub(g.turnStart(m))-forgiven)
	return g.TimeLeft.With(g.Turn(), max(0, g.TimeLeft.Of(g.Turn())-used).Truncate(time.Millisecond))
}

// endTurn charges the side on turn and ends all offers. It must come before the board changes.
func (g *Game) endTurn(m Moment) {
	g.TimeLeft, g.TurnBegan, g.BoardSeq, g.Offers = g.timeLeft(m, m.forgivenLag()), m.Now, g.Seq, nil
}

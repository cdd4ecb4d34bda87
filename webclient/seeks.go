package webclient

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Seek is a player who waits for an opponent.
type Seek struct {
	Player protocol.Player
	rules.Variant
	Clock       protocol.Clock // zero for none
	Swap        bool
	Rating      int
	Provisional bool
}

// ClockText describes the clock in the words of the lobby's list of clocks.
func (s Seek) ClockText() string { return clockText(s.Clock) }

func clockText(clock protocol.Clock) string {
	switch {
	case clock == protocol.Clock{}:
		return "No clock"
	case clock.IncrementMs == 0:
		return timeText(clock.InitialMs)
	case clock.InitialMs == 0:
		return timeText(clock.IncrementMs) + " a move"
	default:
		return timeText(clock.InitialMs) + ", plus " + timeText(clock.IncrementMs) + " a move"
	}
}

func timeText(ms int) string {
	switch d := time.Duration(ms) * time.Millisecond; {
	case d%time.Hour == 0:
		return fmt.Sprint(d.Hours(), " h")
	case d%time.Minute == 0:
		return fmt.Sprint(d.Minutes(), " min")
	default:
		return fmt.Sprint(d.Seconds(), " s")
	}
}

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
func (s Seek) ClockText() string {
	switch {
	case s.Clock == protocol.Clock{}:
		return "No clock"
	case s.Clock.IncrementMs == 0:
		return timeText(s.Clock.InitialMs)
	case s.Clock.InitialMs == 0:
		return timeText(s.Clock.IncrementMs) + " a move"
	default:
		return timeText(s.Clock.InitialMs) + ", plus " + timeText(s.Clock.IncrementMs) + " a move"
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

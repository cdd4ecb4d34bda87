package load

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/rules"
)

// The bounds of a run.
const (
	maxConnections = 100_000
	maxMoves       = 1_000_000_000
	minRate        = 0.01
	maxRate        = 1_000_000
	maxDuration    = time.Hour
	maxSetup       = 5 * time.Minute
)

// Config describes a run.
type Config struct {
	Dialect    Dialect
	Variant    rules.Variant
	Games      int // at once
	Spectators int // of each game
	Seed       uint64

	Rate  float64 // moves a second in all, or 0 for flat out
	Burst int     // moves that are due together at that rate; 0 is 1

	// Stagger first plays each game flat out to a different point, so that games
	// end at an even rate from the start.
	Stagger bool

	WarmUp   time.Duration
	Duration time.Duration
	Moves    int           // ends the measured window early, unless it is 0
	Timeout  time.Duration // how long to wait for a silent server

	// Around, if set, must call measure, which is the measured window. Before and
	// after that every client is connected, and no message is in flight.
	Around func(measure func()) error
}

// Validate returns an error that names the flag which is out of bounds, if any.
func (c Config) Validate() error {
	switch {
	case c.Games < 1 || c.Spectators < 0:
		return fmt.Errorf("--games must be at least 1 and --spectators at least 0, not %d and %d", c.Games, c.Spectators)
	case max(c.Games, c.Spectators) > maxConnections || c.connections() > maxConnections:
		return fmt.Errorf("--games and --spectators must come to at most %d connections", maxConnections)
	case c.Rate != 0 && !(c.Rate >= minRate && c.Rate <= maxRate):
		return fmt.Errorf("--rate must be %v to %d moves a second, not %v", minRate, maxRate, c.Rate)
	case c.Duration <= 0 || c.Duration > maxDuration:
		return fmt.Errorf("--duration must be above 0 and at most 1h, not %v", c.Duration)
	case c.Moves < 0 || c.Moves > maxMoves:
		return fmt.Errorf("--moves must be 1 to %d, not %d", maxMoves, c.Moves)
	}
	return c.Variant.Validate()
}

func (c Config) connections() int {
	return c.Games * (2 + c.Spectators)
}

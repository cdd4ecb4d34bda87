package tournament

import (
	"cmp"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// FirstMoveTime is how long a game of an open tournament waits for each side's first move.
const FirstMoveTime = 30 * time.Second

const (
	maxArenaEntrants = 10_000
	maxOpenGames     = 10 // of each match
	maxOpenRounds    = 20
	maxOpenClockMs   = 60 * 60 * 1000
	maxDurationMs    = 24 * 60 * 60 * 1000

	defaultDurationMs = 15 * 60 * 1000

	// defaultOpenPaceMs keeps two bots from earning an arena's points faster than people can.
	defaultOpenPaceMs = 1000
)

var errArenaGames = protocol.BadRequest.Errorf("Each pairing of an arena is one game, from the empty board.")

// withOpenDefaults returns the settings with the defaults that suit people.
func (s Settings) withOpenDefaults() Settings {
	s.OpeningMoves, s.PaceMs = cmp.Or(s.OpeningMoves, new(0)), cmp.Or(s.PaceMs, defaultOpenPaceMs)
	if s.Width*s.Height <= 25 {
		s.Clock = cmp.Or(s.Clock, &protocol.Clock{InitialMs: 60_000, IncrementMs: 2000})
	}
	s.Clock = cmp.Or(s.Clock, &protocol.Clock{InitialMs: 180_000, IncrementMs: 2000})
	if s.Format == Arena {
		s.Games, s.DurationMs = cmp.Or(s.Games, 1), cmp.Or(s.DurationMs, defaultDurationMs)
	}
	s.Games = cmp.Or(s.Games, 2)
	return s
}

// checkOpen refuses the settings that only the other kind of tournament has.
func (s Settings) checkOpen() error {
	switch {
	case s.Format != Arena && s.DurationMs != 0:
		return protocol.BadRequest.Errorf("Only an arena has a duration.")
	case !s.Open && s.Format == Arena:
		return protocol.BadRequest.Errorf("An arena is always open to join.").WithHint(`Add "open": true.`)
	case !s.Open:
		return nil
	case s.Format == Gauntlet:
		return protocol.BadRequest.Errorf("An open tournament is an arena, a Swiss, a knockout or a round robin.")
	case s.SPRT != nil || s.Anchor != nil || s.Nodes != 0 || len(s.Options)+len(s.Hosted)+len(s.Skipped) > 0:
		return protocol.BadRequest.Errorf("An open tournament has no SPRT, anchor or limit in nodes, and no entrant has another name or settings of its own.")
	case s.Format == Arena && (s.Games != 1 || *s.OpeningMoves != 0):
		return errArenaGames
	case s.Format == Arena:
		return cmp.Or(s.checkOpenClock(), within("An arena's duration, in milliseconds,", s.DurationMs, 1000, maxDurationMs))
	case !s.inPairs() || s.Games > maxOpenGames:
		return protocol.BadRequest.Errorf("Each match has both sides played, so it needs an even number of games, at most %d.", maxOpenGames)
	}
	return s.checkOpenClock()
}

func (s Settings) checkOpenClock() error {
	return within("A clock's time, in milliseconds,", max(s.Clock.InitialMs, s.Clock.IncrementMs), 1000, maxOpenClockMs)
}

// Listed reports whether the tournament and its games are shown to those who lack its link.
func (s Settings) Listed() bool {
	return !s.Open || s.Public
}

// ClockOf returns the clock of a game in an open tournament. Each tie-break halves it.
func (s Settings) ClockOf(slot Slot) protocol.Clock {
	return protocol.Clock{InitialMs: s.Clock.InitialMs >> slot.TieBreak, IncrementMs: s.Clock.IncrementMs >> slot.TieBreak}
}

// Timing is when an open tournament is played. An arena has EndsAt once it has started,
// and LeftMs in its place while it waits or is stopped.
type Timing struct {
	StartedAt time.Time `json:"startedAt,omitzero"`
	EndsAt    time.Time `json:"endsAt,omitzero"`
	LeftMs    int       `json:"leftMs,omitempty"`
}

// Started returns the timing of a tournament that starts or resumes now.
func (t Timing) Started(s Settings, now time.Time) Timing {
	now = now.UTC().Truncate(time.Millisecond)
	if s.Open && t.StartedAt.IsZero() {
		t.StartedAt = now
	}
	if s.Format == Arena && t.EndsAt.IsZero() {
		t.EndsAt, t.LeftMs = now.Add(time.Duration(t.LeftMs)*time.Millisecond), 0
	}
	return t
}

// Stopped returns the timing of a tournament that is stopped now.
func (t Timing) Stopped(now time.Time) Timing {
	if !t.EndsAt.IsZero() {
		t.EndsAt, t.LeftMs = time.Time{}, int(max(0, t.EndsAt.Sub(now).Milliseconds()))
	}
	return t
}

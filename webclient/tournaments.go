package webclient

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/rules"
)

// Tournaments is one page of the list of tournaments, and the forms that make one.
type Tournaments struct {
	Site
	Bots, Guests []string // as in [Lobby]
	Listed       []TournamentSummary
	Own          []TournamentSummary // that the visitor made or entered
	Later        bool                // this is not the first page
	Next         string              // where the following page begins, if there is one
}

// Template implements [Page].
func (Tournaments) Template() string { return "tournaments.html" }

// Presets returns the boards that the form for people offers.
func (Tournaments) Presets() []Preset { return presets }

// TournamentSummary is what both the list and a tournament's own page show.
type TournamentSummary struct {
	ID, Title                         string
	Variant                           rules.Variant
	CreatedAt                         time.Time
	Open, Unlisted, Arena, Pruned     bool
	Status, StatusName                string // as in the API, and for people
	Waiting, Begun, Running, Finished bool
	Joinable                          bool // a newcomer can join it now
	Entrants                          int
	Games, Planned, Round, Rounds     int
	Left                              time.Duration // of an arena
	Lead                              string        // who is ahead
}

// LeftText writes an arena's time as assets/js/tournament/countdown.js does.
func (s TournamentSummary) LeftText() string {
	seconds := int((s.Left + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

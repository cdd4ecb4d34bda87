package webclient

import (
	"time"

	"github.com/tictactoe/tictactoe/rules"
)

// Tournaments is one page of the list of tournaments, and the form that makes one.
type Tournaments struct {
	Site
	Bots, Guests []string // as in [Lobby]
	Listed       []TournamentSummary
	Later        bool   // this is not the first page
	Next         string // where the following page begins, if there is one
}

// Template implements [Page].
func (Tournaments) Template() string { return "tournaments.html" }

// TournamentSummary is what both the list and a tournament's own page show.
type TournamentSummary struct {
	ID, Title                     string
	Variant                       rules.Variant
	CreatedAt                     time.Time
	Status, StatusName            string // as in the API, and for people
	Running, Finished             bool
	Games, Planned, Round, Rounds int
	Lead                          string // who is ahead
}

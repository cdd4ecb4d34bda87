package webclient

import (
	"fmt"
	"html/template"

	"github.com/tictactoe/tictactoe/internal/tournament"
)

// Tournaments is one page of the list of tournaments, and the form that makes one.
type Tournaments struct {
	Site
	Bots, Guests []string // as in [Lobby]
	Reports      []tournament.Report
	Later        bool   // this is not the first page
	Next         string // where the following page begins, if there is one
}

type tournamentsView struct {
	Tournaments
	Listed []reportView
}

func (t Tournaments) view() (*template.Template, any) {
	listed := make([]reportView, len(t.Reports))
	for i, report := range t.Reports {
		listed[i] = reportView{report}
	}
	return tournamentsTemplate, tournamentsView{t, listed}
}

var formatNames = map[tournament.Format]string{
	tournament.RoundRobin: "Round robin",
	tournament.Gauntlet:   "Gauntlet",
	tournament.Swiss:      "Swiss",
	tournament.Knockout:   "Knockout",
}

var statusNames = map[tournament.Status]string{
	tournament.Running:  "Running",
	tournament.Stopped:  "Stopped",
	tournament.Finished: "Finished",
}

// reportView puts a tournament into words, for the list and for its own page.
type reportView struct{ tournament.Report }

func (v reportView) Title() string {
	entrants := v.Settings.Entrants
	if len(entrants) == 2 {
		return entrants[0] + " vs " + entrants[1]
	}
	return fmt.Sprintf("%s of %d bots", formatNames[v.Settings.Format], len(entrants))
}

func (v reportView) Running() bool  { return v.Status == tournament.Running }
func (v reportView) Finished() bool { return v.Status == tournament.Finished }

func (v reportView) StatusName() string {
	return statusNames[v.Status]
}

// Lead says who is ahead, or nothing before the first result.
func (v reportView) Lead() string {
	first := 0
	for _, standing := range v.Standings {
		if standing.Rank == 1 {
			first++
		}
	}
	switch {
	case v.Games == 0 || len(v.Standings) == 0:
		return ""
	case first > 1:
		return fmt.Sprintf("%d share first place", first)
	case v.Finished():
		return v.Standings[0].Name + " wins"
	default:
		return v.Standings[0].Name + " leads"
	}
}

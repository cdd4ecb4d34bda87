package pages

import (
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/webclient"
)

const tournamentsOnAPage = 12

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

func (s *server) tournamentsPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	ctx, from := r.Context(), r.URL.Query().Get("next")
	frame := func(site webclient.Site) webclient.Page { return webclient.Tournaments{Site: site} }
	return s.withLivePart(ctx, site, share.Key{Name: "tournaments " + from}, func(site webclient.Site) (*livePart, error) {
		page := webclient.Tournaments{Site: site, Bots: s.houseNames(), Guests: s.guestNames(ctx), Later: from != ""}
		return s.renderLivePart(ctx, func() (webclient.Page, frameFunc, error) {
			reports, next, err := s.Store.ListTournamentSummaries(ctx, from, tournamentsOnAPage)
			for _, report := range reports {
				page.Listed = append(page.Listed, summaryOf(report))
			}
			page.Next = next
			return page, frame, err
		})
	})
}

func summaryOf(r tournament.Report) webclient.TournamentSummary {
	return webclient.TournamentSummary{
		ID: r.ID, Title: titleOf(r.Settings), Variant: r.Settings.Variant, CreatedAt: r.CreatedAt,
		Status: string(r.Status), StatusName: statusNames[r.Status], Running: r.Status == tournament.Running, Finished: r.Status == tournament.Finished,
		Games: r.Games, Planned: r.Planned, Round: r.Round, Rounds: r.Rounds, Lead: leadOf(r),
	}
}

func titleOf(settings tournament.Settings) string {
	entrants := settings.Entrants
	if len(entrants) == 2 {
		return entrants[0] + " vs " + entrants[1]
	}
	return fmt.Sprintf("%s of %d bots", formatNames[settings.Format], len(entrants))
}

// leadOf says who is ahead, or nothing before the first result.
func leadOf(r tournament.Report) string {
	first := 0
	for _, standing := range r.Standings {
		if standing.Rank == 1 {
			first++
		}
	}
	switch {
	case r.Games == 0 || len(r.Standings) == 0:
		return ""
	case first > 1:
		return fmt.Sprintf("%d share first place", first)
	case r.Status == tournament.Finished:
		return r.Standings[0].Name + " wins"
	default:
		return r.Standings[0].Name + " leads"
	}
}

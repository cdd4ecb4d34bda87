package pages

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/webclient"
)

const (
	tournamentsOnAPage = 12
	ownTournaments     = 6
)

var formatNames = map[tournament.Format]string{
	tournament.RoundRobin: "Round robin",
	tournament.Gauntlet:   "Gauntlet",
	tournament.Swiss:      "Swiss",
	tournament.Knockout:   "Knockout",
	tournament.Arena:      "Arena",
}

var statusNames = map[tournament.Status]string{
	tournament.Waiting:  "Open to join",
	tournament.Running:  "Running",
	tournament.Stopped:  "Stopped",
	tournament.Finished: "Finished",
}

func (s *server) tournamentsPage(r *http.Request, site webclient.Site) (_ webclient.Page, err error) {
	ctx, from := r.Context(), r.URL.Query().Get("next")
	frame := webclient.Tournaments{Site: site}
	if site.Player != nil && (!isPoll(r) || isOwnPoll(r)) {
		frame.Own, err = s.ownTournaments(ctx, site.Player.ID)
	}
	if err != nil || isOwnPoll(r) {
		return ownPart{frame}, err
	}
	live, err := s.sharedLivePart(ctx, site, share.Key{Name: "tournaments " + from}, func(site webclient.Site) (*livePart, error) {
		page := webclient.Tournaments{Site: site, Bots: s.houseNames(), Guests: s.guestNames(ctx), Later: from != ""}
		return s.renderLivePart(ctx, func() (webclient.Page, frameFunc, error) {
			reports, next, err := s.Store.ListTournamentSummaries(ctx, from, tournamentsOnAPage)
			page.Listed, page.Next = summariesOf(reports), next
			return page, nil, err
		})
	})
	if err != nil {
		return nil, err
	}
	return livePage{frame, live}, nil
}

func (s *server) ownTournaments(ctx context.Context, player string) ([]webclient.TournamentSummary, error) {
	return priority.Build(ctx, s.Builders, func() ([]webclient.TournamentSummary, error) {
		reports, err := s.Store.TournamentsOf(ctx, player, ownTournaments)
		return summariesOf(reports), err
	})
}

func summariesOf(reports []tournament.Report) (summaries []webclient.TournamentSummary) {
	for _, report := range reports {
		summaries = append(summaries, summaryOf(report))
	}
	return summaries
}

func summaryOf(r tournament.Report) webclient.TournamentSummary {
	summary := webclient.TournamentSummary{
		ID: r.ID, Title: titleOf(r.Settings), Variant: r.Settings.Variant, CreatedAt: r.CreatedAt,
		Open: r.Settings.Open, Unlisted: !r.Settings.Listed(), Arena: r.Settings.Format == tournament.Arena, Pruned: r.Pruned,
		Status: string(r.Status), StatusName: statusNames[r.Status],
		Begun: r.Begun(), Waiting: r.Status == tournament.Waiting, Running: r.Status == tournament.Running, Finished: r.Status == tournament.Finished,
		Entrants: len(r.Standings), Games: r.Games, Planned: r.Planned, Round: r.Round, Rounds: r.Rounds, Lead: leadOf(r),
		Left: time.Duration(r.LeftMs) * time.Millisecond,
	}
	if !r.EndsAt.IsZero() {
		summary.Left = max(0, time.Until(r.EndsAt))
	}
	if !summary.Begun && !summary.Waiting {
		summary.StatusName = "Called off"
	}
	summary.Joinable = summary.Waiting || summary.Running && summary.Left > 0
	return summary
}

func titleOf(settings tournament.Settings) string {
	switch entrants := settings.Entrants; {
	case settings.Name != "":
		return settings.Name
	case settings.Open:
		return formatNames[settings.Format] + " tournament"
	case len(entrants) == 2:
		return entrants[0] + " vs " + entrants[1]
	default:
		return fmt.Sprintf("%s of %d bots", formatNames[settings.Format], len(entrants))
	}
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
	case r.Settings.Format == tournament.Knockout:
		return knockoutLead(r.Standings)
	case first > 1:
		return fmt.Sprintf("%d share first place", first)
	case r.Status == tournament.Finished:
		return r.Standings[0].Name + " wins"
	default:
		return r.Standings[0].Name + " leads"
	}
}

// knockoutLead says who is left, since nobody leads a knockout.
func knockoutLead(standings []tournament.Standing) string {
	switch left := slices.IndexFunc(standings, func(s tournament.Standing) bool { return s.OutIn > 0 }); {
	case left < 1:
		return ""
	case left > 2:
		return fmt.Sprintf("%d are still in", left)
	case left == 2:
		return standings[0].Name + " and " + standings[1].Name + " are in the final"
	case standings[1].OutByLot:
		return standings[0].Name + " wins the final by lot"
	default:
		return standings[0].Name + " wins"
	}
}

package pages

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

const (
	standingsOnAPage     = 100
	standingsOnBigScreen = 32
)

// tournamentView is what a link to a tournament asks for. Numbers count from 1.
type tournamentView struct {
	id          string
	big         bool
	from        int // the first game to list
	page        int // of the standings
	round       int // 0 for the latest
	of, against int // the seeds of the entrants whose games to list, or 0
}

func parseTournamentView(r *http.Request) (view tournamentView, err error) {
	params := r.URL.Query()
	view = tournamentView{id: r.PathValue("id"), big: params.Has("big")}
	for name, number := range map[string]*int{"from": &view.from, "page": &view.page, "round": &view.round, "of": &view.of, "against": &view.against} {
		*number, err = numberParam(params, name)
		if err != nil {
			return view, err
		}
	}
	view.from, view.page = max(1, view.from), max(1, view.page)
	return view, nil
}

func (s *server) tournamentPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	s.TournamentShown.Store(time.Now().UnixMilli())
	view, err := parseTournamentView(r)
	switch {
	case err != nil:
		return nil, err
	case view.of > 0:
		return s.entrantGamesPage(r, site, view)
	case isOwnPoll(r):
		return s.entryPart(r.Context(), site, view.id)
	}
	ctx := r.Context()
	revision, err := s.Revision(ctx, view.id)
	if err != nil {
		return nil, err
	}
	page := webclient.Tournament{
		Big: view.big, IsMaker: identity.ID(site.Player) == revision.Maker,
		Snapshots: s.isInCrowd(r, view.big), Invitation: s.Public.Invitation(r, "t/"+view.id),
	}
	key := revision.Key(fmt.Sprintf("tournament %#v %t %t %q", view, page.IsMaker, page.Snapshots, page.Invitation.URL))
	return s.withLivePart(ctx, site, key, func(site webclient.Site) (*livePart, error) {
		report, err := s.Report(ctx, view.id)
		if err != nil {
			return nil, err
		}
		page.Site, page.TournamentSummary = site, summaryOf(report.Report)
		if page.IsMaker && page.Joinable && !view.big {
			page.Bots = botsToAdd(report.Settings, append(s.houseNames(), s.guestNames(ctx)...))
		}
		return s.renderLivePart(ctx, func() (webclient.Page, frameFunc, error) {
			fillResults(&page, report.Report, view)
			err := s.fillGames(ctx, &page, report.Report, view.from)
			return page, frameOf(page, report), err
		})
	})
}

// isInCrowd counts the request if it is a poll, and reports whether there is a crowd.
func (s *server) isInCrowd(r *http.Request, big bool) bool {
	meter := &s.pageCrowd
	if big {
		meter = &s.bigScreenCrowd
	}
	if isPoll(r) {
		meter.countPoll()
	}
	return meter.crowded()
}

// frameOf keeps the report only if the frame has an entry to fill from it.
func frameOf(page webclient.Tournament, report *backend.SharedReport) frameFunc {
	frame := webclient.Tournament{TournamentSummary: page.TournamentSummary, Terms: page.Terms, Big: page.Big, FrameOnly: true}
	if !frame.Open || frame.Big {
		report = nil
	}
	return func(site webclient.Site) webclient.Page {
		own := frame
		own.Site = site
		if report != nil {
			own.Entry = entryOf(report.Report, identity.ID(site.Player))
		}
		return own
	}
}

// botsToAdd returns those of the bots that are not entered, or are paused.
func botsToAdd(settings tournament.Settings, bots []string) []string {
	return slices.DeleteFunc(bots, func(bot string) bool {
		return slices.ContainsFunc(settings.Roster, func(e tournament.Entrant) bool {
			return e.Player.Bot && e.Player.Name == bot && e.State != tournament.Paused
		})
	})
}

// fillResults gives a page all that it shows of the report.
func fillResults(page *webclient.Tournament, report tournament.Report, view tournamentView) {
	settings := report.Settings
	page.Terms = webclient.Terms{
		Format: formatNames[settings.Format], Games: settings.Games, Allowance: settings.Allowance(),
		Clock: settings.Clock, DurationMs: settings.DurationMs, Seed: settings.Seed,
	}
	page.Standings, page.Verdict = standingsOf(report), verdictOf(report)
	page.Notes, page.Absent, page.Exports = report.Notes(), report.Absentees(), report.Exports()
	if page.Finished && report.Games > 0 {
		page.Podium = podiumOf(page.Standings.Rows)
	}
	if !settings.Open && report.Games > 0 {
		page.Ratings = new(ratingsChart(report))
	}
	if settings.Format == tournament.Knockout {
		page.Bracket = bracketOf(report)
	} else {
		page.Pairings = pairingsOf(report, view.round)
	}
	switch {
	case !view.big:
		page.Standings.KeepPage(view.page, standingsOnAPage)
		page.Crosstable = crosstableOf(report)
	case page.Begun:
		page.Standings.KeepPage(1, standingsOnBigScreen)
	default:
		page.Standings.KeepLast(standingsOnAPage)
	}
}

// fillGames reads the games in play, and those to list from the number from on.
func (s *server) fillGames(ctx context.Context, page *webclient.Tournament, report tournament.Report, from int) error {
	settings := report.Settings
	if !page.Big && page.Begun {
		games, err := s.Store.GamesBySlot(ctx, report.ID, from, gamesOnAPage+1)
		if err != nil && !errors.Is(err, tournament.ErrDamaged) { // the undamaged games are still listed
			return err
		}
		page.Listed, page.Pages = gameRows(settings, games[:min(len(games), gamesOnAPage)]), pageLinks(games, from, report.Games)
	}
	if !page.Running {
		return nil
	}
	page.WallSize = wallSize(settings)
	live, err := s.LeadingGames(ctx, report)
	page.Live = onePerMatch(live.Games)
	page.Live = page.Live[:min(len(page.Live), page.WallSize)]
	return err
}

// wallSize returns how many matches are shown in play at once.
func wallSize(settings tournament.Settings) int {
	entrants := len(settings.Entrants)
	most := min(settings.Concurrency, entrants*(entrants-1)/2, max(webclient.MaxWallSize/2, entrants/2))
	if settings.Open {
		most = entrants / 2
	}
	return max(1, min(most, webclient.MaxWallSize))
}

// onePerMatch returns a game in play for each two entrants who have any.
func onePerMatch(games []*protocol.State) []*protocol.State {
	seen := map[[2]protocol.Player]bool{}
	return slices.DeleteFunc(games, func(game *protocol.State) bool {
		x, o := *game.Players.X, *game.Players.O
		shown := seen[[2]protocol.Player{x, o}] || seen[[2]protocol.Player{o, x}]
		seen[[2]protocol.Player{x, o}] = true
		return shown
	})
}

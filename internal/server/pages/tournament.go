package pages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

const gamesOnAPage = 20

func (s *server) tournamentPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	s.TournamentShown.Store(time.Now().UnixMilli())
	from, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("from"), "1"))
	if err != nil || from < 1 {
		return nil, errBadLink
	}
	ctx, id := r.Context(), r.PathValue("id")
	revision, err := s.Revision(ctx, id)
	if err != nil {
		return nil, err
	}
	page := webclient.Tournament{Big: r.URL.Query().Has("big"), IsMaker: identity.ID(site.Player) == revision.Maker}
	page.Snapshots = s.isInCrowd(r, page.Big)
	key := revision.Key(fmt.Sprintf("tournament %q %t %d %t %t", id, page.Big, from, page.IsMaker, page.Snapshots))
	return s.withLivePart(ctx, site, key, func(site webclient.Site) (*livePart, error) {
		page.Site = site
		return s.renderLivePart(ctx, func() (webclient.Page, frameFunc, error) { return s.fillTournament(ctx, page, id, from) })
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

// fillTournament reads a tournament into a page, with its games from the number from on.
func (s *server) fillTournament(ctx context.Context, page webclient.Tournament, id string, from int) (webclient.Page, frameFunc, error) {
	report, err := s.Director.Report(ctx, id)
	if err == nil && !page.Big {
		var games []game.Game
		games, err = s.Store.GamesBySlot(ctx, id, from, gamesOnAPage+1)
		page.Listed, page.Pages, page.Crosstable = gameRows(games), pageLinks(games, from, report.Games), crosstableOf(report)
	}
	if err != nil && !errors.Is(err, tournament.ErrDamaged) { // the undamaged games are still listed
		return nil, nil, err
	}
	settings, summary, big := report.Settings, summaryOf(report), page.Big
	page.TournamentSummary, page.GamesPerPairing, page.Allowance = summary, settings.Games, settings.Allowance()
	page.Standings, page.Verdict, page.Ratings = standingsOf(report), verdictOf(report), ratingsChart(report)
	page.Notes, page.Absent, page.Pruned, page.Exports = report.Notes(), report.Absentees(), report.Pruned, report.Exports()
	page.WallSize = min(settings.Concurrency, max(webclient.MaxWallSize/2, len(settings.Entrants)/2), webclient.MaxWallSize)
	if page.Running {
		live, err := s.Games(ctx, store.Listing{Tournament: id, Live: true, Limit: page.WallSize})
		if err != nil {
			return nil, nil, err
		}
		page.Live = slices.DeleteFunc(live.Games, func(game *protocol.State) bool { return game.Status != protocol.Play })
	}
	return page, func(site webclient.Site) webclient.Page {
		return webclient.Tournament{Site: site, TournamentSummary: summary, Big: big, FrameOnly: true}
	}, nil
}

func gameRows(games []game.Game) (rows []webclient.GameRow) {
	for _, g := range games[:min(len(games), gamesOnAPage)] {
		row := webclient.GameRow{ID: g.ID, Number: g.Slot.Number, X: g.Seats.X.Player, O: g.Seats.O.Player, Result: resultOf(g)}
		row.X.Name, row.O.Name = g.Name(rules.X), g.Name(rules.O)
		if g.Status == protocol.Win && g.Reason != protocol.ReasonLine {
			row.Reason = cmp.Or(g.Detail, string(g.Reason))
		}
		rows = append(rows, row)
	}
	return rows
}

// pageLinks takes one more game than a page holds, if another page follows.
func pageLinks(games []game.Game, from, played int) (links []webclient.PageLink) {
	add := func(name string, from int) { links = append(links, webclient.PageLink{Name: name, From: from}) }
	if from > 1 {
		add("First", 1)
		add("Earlier", max(1, from-gamesOnAPage))
	}
	if len(games) > gamesOnAPage {
		next := games[gamesOnAPage].Slot.Number
		add("Later", next)
		add("Latest", max(next, (played-1)/gamesOnAPage*gamesOnAPage+1))
	}
	return links
}

func resultOf(g game.Game) string {
	switch {
	case !g.Status.Over():
		return "in play"
	case g.Winner == rules.X:
		return "1–0"
	case g.Winner == rules.O:
		return "0–1"
	default:
		return "½–½"
	}
}

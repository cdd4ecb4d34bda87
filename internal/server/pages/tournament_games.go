package pages

import (
	"cmp"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

const (
	gamesOnAPage        = 20
	entrantGamesOnAPage = 100
)

// entrantGamesPage lists the games of one entrant, or of two against each other. It is
// not live, since its viewers could seldom share a read.
func (s *server) entrantGamesPage(r *http.Request, site webclient.Site, view tournamentView) (webclient.Page, error) {
	report, err := s.Report(r.Context(), view.id)
	if err != nil {
		return nil, err
	}
	entrants := entrantsOf(report.Settings)
	if max(view.of, view.against) > len(entrants) {
		return nil, errBadLink
	}
	page := webclient.EntrantGames{Site: site, TournamentSummary: summaryOf(report.Report), Of: entrants[view.of-1], Later: view.from > 1}
	if view.against > 0 {
		page.Against = entrants[view.against-1]
	}
	return priority.Build(r.Context(), s.Builders, func() (webclient.Page, error) {
		games, next, err := s.Store.GamesOfEntrant(r.Context(), store.EntrantListing{
			Tournament: view.id, Entrant: cmp.Or(page.Of.Player, page.Of.Name), Opponent: cmp.Or(page.Against.Player, page.Against.Name),
			From: view.from, Limit: entrantGamesOnAPage,
		})
		page.Listed, page.Next = gameRows(report.Settings, games), next
		return page, err
	})
}

func gameRows(settings tournament.Settings, games []game.Game) (rows []webclient.GameRow) {
	labelled := settings.Labeller()
	for _, g := range games {
		g = labelled(g)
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

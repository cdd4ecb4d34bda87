package server

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

const tournamentsOnAPage = 12

func (s *server) tournamentsPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	from := r.URL.Query().Get("next")
	list, err := s.tournamentList(r.Context(), from, tournamentsOnAPage)
	return webclient.Tournaments{
		Site: site, Bots: s.houseNames(), Guests: s.guestNames(r.Context()), Reports: list.Tournaments, Later: from != "", Next: list.Next,
	}, err
}

func (s *server) tournamentPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	s.tournamentShown.Store(time.Now().UnixMilli())
	from, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("from"), "1"))
	if err != nil || from < 1 {
		return nil, protocol.BadRequest.Errorf(`"from" must be the number of a game, from 1.`)
	}
	page := webclient.Tournament{Site: site, Big: r.URL.Query().Has("big"), From: from}
	if page.Report, err = s.director.Report(r.Context(), r.PathValue("id")); err != nil {
		return nil, err
	}
	if page.Games, err = s.store.GamesBySlot(r.Context(), page.Report.ID, from, page.PageSize()+1); err != nil {
		return nil, err
	}
	live, err := s.gameList(r.Context(), store.Listing{Tournament: page.Report.ID, Live: true, Limit: page.WallSize()})
	page.Live = slices.DeleteFunc(live.Games, func(game *protocol.State) bool { return game.Status != protocol.Play })
	return page, err
}

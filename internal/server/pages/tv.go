package pages

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/webclient"
)

func (s *server) tvPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	tv := webclient.TV{Site: site, Big: r.URL.Query().Has("big")}
	live, err := s.SharedGames(r.Context(), store.Listing{Limit: tv.Size()})
	tv.Live = live.Games
	return tv, err
}

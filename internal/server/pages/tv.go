package pages

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/query"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/webclient"
)

type tvPage struct {
	query *query.Reader
}

func (p tvPage) build(r *http.Request, site webclient.Site) (webclient.Page, error) {
	tv := webclient.TV{Site: site, Big: r.URL.Query().Has("big")}
	live, err := p.query.SharedGames(r.Context(), store.Listing{Limit: tv.Size()})
	tv.Live = live.Games
	return tv, err
}

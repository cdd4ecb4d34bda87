package pages

import (
	"net/http"

	"github.com/tictactoe/tictactoe/webclient"
)

func (s *server) tvPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	tv := webclient.TV{Site: site, Big: r.URL.Query().Has("big")}
	live, err := s.Featured(r.Context())
	tv.Live = live.Games[:min(len(live.Games), tv.Size())]
	return tv, err
}

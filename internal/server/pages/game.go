package pages

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/webclient"
)

// gamePage reads in a builder's slot, so that spectators cannot take all the store's connections.
func (s *server) gamePage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	return priority.Build(r.Context(), s.Builders, func() (webclient.Page, error) {
		state, err := s.Game(r.Context(), r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		page := webclient.Game{Site: site, State: state, Invitation: s.Public.Invitation(r, "g/"+state.Game)}
		page.Pairing, err = s.pairingOf(r.Context(), page)
		return page, err
	})
}

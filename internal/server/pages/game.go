package pages

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/query"
	"github.com/tictactoe/tictactoe/webclient"
)

type gamePage struct {
	query    *query.Reader
	builders *priority.Builders
	public   address.Public
}

// build reads in a builder's slot, so that spectators cannot take all the store's connections.
func (p gamePage) build(r *http.Request, site webclient.Site) (webclient.Page, error) {
	return priority.Build(r.Context(), p.builders, func() (webclient.Page, error) {
		state, err := p.query.Game(r.Context(), r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		return webclient.Game{Site: site, State: state, Invitation: p.public.Invitation(r, "g/"+state.Game)}, nil
	})
}

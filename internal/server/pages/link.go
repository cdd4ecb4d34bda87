package pages

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/webclient"
)

type linkPage struct {
	public address.Public
}

func (p linkPage) build(r *http.Request, site webclient.Site) (webclient.Page, error) {
	return webclient.Link{Site: site, Invitation: p.public.Invitation(r, "link")}, nil
}

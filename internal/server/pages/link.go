package pages

import (
	"net/http"

	"github.com/tictactoe/tictactoe/webclient"
)

func (s *server) linkPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	return webclient.Link{Site: site, Invitation: s.Public.Invitation(r, "link")}, nil
}

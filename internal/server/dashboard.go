package server

import (
	"net/http"

	"github.com/tictactoe/tictactoe/webclient"
)

func (s *server) dashboardPage(_ *http.Request, site webclient.Site) (webclient.Page, error) {
	return webclient.Dashboard{Site: site, History: s.metrics.History()}, nil
}

// operatorDashboard is the page at an address that has no players and no base path.
func (s *server) operatorDashboard(w http.ResponseWriter, r *http.Request) {
	s.sendPage(w, r, http.StatusOK, webclient.Dashboard{Site: webclient.Site{Base: "/"}, History: s.metrics.History()})
}

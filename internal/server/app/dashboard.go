package app

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/metrics"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/webclient"
)

func (s *server) dashboardPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	key := share.Key{Name: "dashboard", Version: s.metrics.SampledAt().UnixNano(), MaxAge: metrics.SampleEvery}
	live, err := s.views.liveParts.Get(r.Context(), key, func() (*livePart, error) {
		return withBuilder(r.Context(), &s.views.builders, func() (*livePart, error) {
			return renderLivePart(webclient.Dashboard{Site: withoutVisitor(site), History: s.metrics.History()},
				func(site webclient.Site) webclient.Page { return webclient.Dashboard{Site: site} })
		})
	})
	return pageFor(site, live, err)
}

// operatorDashboard is the page at an address that has no players and no base path.
func (s *server) operatorDashboard(w http.ResponseWriter, r *http.Request) {
	site := webclient.Site{Base: "/"}
	page, err := s.dashboardPage(r, site)
	s.sendPage(w, r, site, page, err)
}

// Package pages fills webclient's pages and serves them. Each page has a file here
// and a line in [Register].
package pages

import (
	"net/http"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/metrics"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

// Config is what the pages are built from. Every field is required but the last two.
type Config struct {
	*backend.Backend
	Metrics *metrics.Metrics

	// TournamentShown is set to the time of each request for a tournament's page, in Unix milliseconds.
	TournamentShown *atomic.Int64

	HasDashboard, NoChat bool
}

// Register adds the public pages and their assets to mux.
func Register(mux *http.ServeMux, c Config) {
	s := &server{Config: c, site: webclient.Site{Base: c.Public.BasePath(), HasDashboard: c.HasDashboard, NoChat: c.NoChat}}
	mux.Handle("/{$}", s.forPlayers(s.lobbyPage))
	mux.Handle("/g/{id}", s.forPlayers(s.gamePage))
	mux.Handle("/link", s.forPlayers(s.linkPage))
	mux.Handle("/p/{id}", s.forViewers(s.withPairingNotice(s.profilePage)))
	mux.Handle("/tv", s.forViewers(s.withPairingNotice(s.tvPage)))
	mux.Handle("/t", s.forViewers(s.withPairingNotice(s.tournamentsPage)))
	mux.Handle("/t/{id}", s.forViewers(s.tournamentPage))
	mux.Handle("/leaderboard", s.forViewers(s.withPairingNotice(s.leaderboardPage)))
	mux.Handle("/ladder", s.forViewers(s.withPairingNotice(s.ladderPage)))
	mux.Handle("/ladder/{id}", s.forViewers(s.withPairingNotice(s.ladderBotPage)))
	mux.Handle("/t/"+protocol.LadderTournament, http.RedirectHandler(s.site.Base+"ladder", http.StatusFound)) // where its games link to
	if c.HasDashboard {
		mux.Handle("/dashboard", s.forViewers(s.dashboardPage))
	}
	mux.Handle("/", s.forViewers(noSuchPage))
	mux.Handle("GET /assets/", http.StripPrefix("/assets/", webclient.Assets()))
}

// RegisterOperator adds the dashboard to the mux of an address that has no players
// and no base path. It does not wait behind the public's viewers.
func RegisterOperator(mux *http.ServeMux, c Config) {
	s := &server{Config: c, site: webclient.Site{Base: "/"}}
	mux.Handle("GET /dashboard", respond.WithSecurityHeaders(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, err := s.dashboardPage(r, s.site)
		s.render(w, r, s.site, page, err)()
	})))
	mux.Handle("GET /{$}", http.RedirectHandler("/dashboard", http.StatusFound))
	mux.Handle("GET /assets/", http.StripPrefix("/assets/", webclient.Assets()))
}

func noSuchPage(*http.Request, webclient.Site) (webclient.Page, error) {
	return nil, protocol.NotFound.Errorf("There is no page at this address. Check that the link is complete.")
}

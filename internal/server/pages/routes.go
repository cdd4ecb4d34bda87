// Package pages fills webclient's pages and serves them. Each page has a file here
// and a line in [Register].
package pages

import (
	"net/http"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/metrics"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/query"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament/director"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

// Config is what the pages are built from. Every field is required but the last two.
type Config struct {
	Store     *store.Store
	Hub       *hub.Hub
	Director  *director.Director
	HouseBots []hub.HouseBot
	Metrics   *metrics.Metrics
	Query     *query.Reader
	Auth      identity.Auth
	Public    address.Public
	Builders  *priority.Builders
	Senders   *respond.Senders
	Errors    respond.Errors

	// TournamentShown is set to the time of each request for a tournament's page, in Unix milliseconds.
	TournamentShown *atomic.Int64

	HasDashboard, NoChat bool
}

// Register adds the public pages and their assets to mux.
func Register(mux *http.ServeMux, c Config) {
	s := server{c.Auth, c.Builders, c.Senders, c.Errors, webclient.Site{Base: c.Public.BasePath(), HasDashboard: c.HasDashboard, NoChat: c.NoChat}}
	live, bots := &liveParts{builders: c.Builders}, botNames{c.Hub, c.HouseBots}
	oneTournament := &tournamentPage{store: c.Store, director: c.Director, query: c.Query, live: live, shown: c.TournamentShown}

	mux.Handle("/{$}", s.forPlayers(lobbyPage{c.Query, bots, live}.build))
	mux.Handle("/g/{id}", s.forPlayers(gamePage{c.Query, c.Builders, c.Public}.build))
	mux.Handle("/link", s.forPlayers(linkPage{c.Public}.build))
	mux.Handle("/p/{id}", s.forViewers(profilePage{c.Store, c.Query}.build))
	mux.Handle("/tv", s.forViewers(tvPage{c.Query}.build))
	mux.Handle("/t", s.forViewers(tournamentsPage{c.Store, bots, live}.build))
	mux.Handle("/t/{id}", s.forViewers(oneTournament.build))
	mux.Handle("/leaderboard", s.forViewers(leaderboardPage{c.Store, c.Query, c.Builders}.build))
	if c.HasDashboard {
		mux.Handle("/dashboard", s.forViewers(dashboardPage{c.Metrics, live}.build))
	}
	mux.Handle("/", s.forViewers(noSuchPage))
	mux.Handle("GET /assets/", http.StripPrefix("/assets/", webclient.Assets()))
}

// RegisterOperator adds the dashboard to the mux of an address that has no players
// and no base path. It does not wait behind the public's viewers.
func RegisterOperator(mux *http.ServeMux, c Config) {
	s := server{builders: c.Builders, senders: c.Senders, errors: c.Errors, site: webclient.Site{Base: "/"}}
	dashboard := dashboardPage{c.Metrics, &liveParts{builders: c.Builders}}
	mux.Handle("GET /dashboard", respond.WithSecurityHeaders(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, err := dashboard.build(r, s.site)
		s.render(w, r, s.site, page, err)()
	})))
	mux.Handle("GET /{$}", http.RedirectHandler("/dashboard", http.StatusFound))
	mux.Handle("GET /assets/", http.StripPrefix("/assets/", webclient.Assets()))
}

func noSuchPage(*http.Request, webclient.Site) (webclient.Page, error) {
	return nil, protocol.NotFound.Errorf("There is no page at this address. Check that the link is complete.")
}

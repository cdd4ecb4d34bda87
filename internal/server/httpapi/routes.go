// Package httpapi serves the routes of docs/protocol.md, whose errors are JSON.
package httpapi

import (
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/internal/server/health"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/limiter"
	"github.com/tictactoe/tictactoe/internal/server/picture"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/query"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/searchpool"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament/director"
	"github.com/tictactoe/tictactoe/protocol"
)

// Config is what the routes are built from. Every field is required but AllowedOrigins.
type Config struct {
	Store            *store.Store
	Hub              *hub.Hub
	Director         *director.Director
	HouseBots        []hub.HouseBot
	Search           *searchpool.Pool
	Query            *query.Reader
	Auth             identity.Auth
	Sessions         *identity.Sessions
	SignUps, Guesses *limiter.Rate
	Health           *health.Status
	Socket           respond.Handler
	Public           address.Public
	AllowedOrigins   []string
	Builders         *priority.Builders
	Senders          *respond.Senders
	Errors           respond.Errors
}

// Register adds the routes to mux.
func Register(mux *http.ServeMux, c Config) {
	shared := &sharedBodies{builders: c.Builders, senders: c.Senders}
	var (
		players     = players{c.Store, c.Hub, c.Auth}
		signIn      = signIn{c.Store, c.Auth, c.Public, c.SignUps, c.Guesses}
		tokens      = tokens{c.Store, c.Auth, c.Sessions}
		games       = games{c.Query, c.Auth, shared}
		analyser    = analyser{c.Query, c.Search, shared}
		tournaments = tournaments{c.Store, c.Director, c.Query, c.Auth, c.Public, shared}
		exports     = exports{c.Store, c.Director, c.Senders}
	)
	api := router{c.Errors, &originPolicy{c.Public, c.AllowedOrigins, c.Errors.Log, rate.Sometimes{Interval: time.Minute}}}
	for path, methods := range map[string]respond.Methods{
		"/v1/ws":                        {"GET": c.Socket},
		"/v1/players":                   {"POST": signIn.serve},
		"/v1/me":                        {"GET": players.get, "PATCH": players.rename},
		"/v1/me/links":                  {"POST": signIn.createLink},
		"/v1/me/token":                  {"DELETE": tokens.revokeOwn},
		"/v1/me/tokens":                 {"GET": tokens.count, "DELETE": tokens.revokeOthers},
		"/v1/games":                     {"GET": forViewers(games.list)},
		"/v1/games/{id}":                {"GET": forViewers(games.get)},
		"/v1/games/{id}/analysis":       {"GET": forViewers(analyser.get)},
		"/g/{id}/board.svg":             {"GET": forViewers(games.draw("image/svg+xml", picture.SVG))},
		"/g/{id}/board.png":             {"GET": forViewers(games.draw("image/png", picture.PNG))},
		"/v1/check":                     {"POST": checkBoard},
		"/v1/solve":                     {"POST": solver{c.Search}.solve},
		"/v1/leaderboard":               {"GET": forViewers(leaderboard{c.Query, shared}.get)},
		"/v1/bots":                      {"GET": forViewers(botList{c.Hub, c.HouseBots, shared}.get)},
		"/v1/tournaments":               {"GET": forViewers(tournaments.list), "POST": tournaments.start},
		"/v1/tournaments/{id}":          {"GET": forViewers(tournaments.get)},
		"/v1/tournaments/{id}/stop":     {"POST": tournaments.control(c.Director.Stop)},
		"/v1/tournaments/{id}/resume":   {"POST": tournaments.control(c.Director.Resume)},
		"/v1/tournaments/{id}/withdraw": {"POST": tournaments.withdraw},
		"/v1/tournaments/{id}/{export}": {"GET": forViewers(exports.get)},
		"/healthz":                      {"GET": alive},
		"/readyz":                       {"GET": readiness{c.Store, c.Health}.get},
	} {
		mux.Handle(path, api.adapt(methods.Serve))
	}
	mux.Handle("/v1/", api.adapt(noSuchRoute))
}

// forViewers makes a route give way to play.
func forViewers(serve respond.Handler) respond.Handler {
	return func(w http.ResponseWriter, r *http.Request) error { return serve(w, priority.ForViewer(r)) }
}

func noSuchRoute(http.ResponseWriter, *http.Request) error {
	return protocol.NotFound.Errorf("There is no such route. docs/protocol.md lists them.")
}

// router has what every route shares.
type router struct {
	errors  respond.Errors
	origins *originPolicy
}

// adapt checks a request's origin before serve, and sends any error as JSON.
func (rt router) adapt(serve respond.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		answered, err := rt.origins.check(w, r)
		if !answered && err == nil {
			err = serve(w, r)
		}
		if err != nil {
			status, refusal := rt.errors.ToRefusal(w, r, err)
			_ = writeJSON(w, status, refusal)
		}
	})
}

// Package httpapi serves the routes of docs/protocol.md, whose errors are JSON.
package httpapi

import (
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/health"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/limiter"
	"github.com/tictactoe/tictactoe/internal/server/picture"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/searchpool"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
)

// Config is what the routes are built from. Every field is required but AllowedOrigins.
type Config struct {
	*backend.Backend
	Search           *searchpool.Pool
	Sessions         *identity.Sessions
	SignUps, Guesses *limiter.Rate
	Health           *health.Status
	Socket           respond.Handler
	AllowedOrigins   []string
}

// api has a method for each route, and what they share.
type api struct {
	Config
	bodies        share.Cache[body]
	originWarning rate.Sometimes
}

// Register adds the routes to mux.
func Register(mux *http.ServeMux, c Config) {
	a := &api{Config: c, originWarning: rate.Sometimes{Interval: time.Minute}}
	for path, methods := range map[string]respond.Methods{
		"/v1/ws":                        {"GET": c.Socket},
		"/v1/players":                   {"POST": a.signIn},
		"/v1/me":                        {"GET": a.getMe, "PATCH": a.renameMe},
		"/v1/me/links":                  {"POST": a.createLink},
		"/v1/me/token":                  {"DELETE": a.revokeOwnToken},
		"/v1/me/tokens":                 {"GET": a.countTokens, "DELETE": a.revokeOtherTokens},
		"/v1/games":                     {"GET": forViewers(a.listGames)},
		"/v1/games/{id}":                {"GET": forViewers(a.getGame)},
		"/v1/games/{id}/analysis":       {"GET": forViewers(a.getAnalysis)},
		"/v1/games/{id}/ratings":        {"GET": forViewers(a.getGameRatings)},
		"/g/{id}/board.svg":             {"GET": forViewers(a.drawGame("image/svg+xml", picture.SVG))},
		"/g/{id}/board.png":             {"GET": forViewers(a.drawGame("image/png", picture.PNG))},
		"/v1/featured":                  {"GET": forViewers(a.listFeatured)},
		"/v1/seeks":                     {"GET": forViewers(a.listSeeks)},
		"/v1/check":                     {"POST": checkBoard},
		"/v1/solve":                     {"POST": a.solveBoard},
		"/v1/leaderboard":               {"GET": forViewers(a.getLeaderboard)},
		"/v1/ladder":                    {"GET": forViewers(a.getLadder)},
		"/v1/bots":                      {"GET": forViewers(a.listBots)},
		"/v1/tournaments":               {"GET": forViewers(a.listTournaments), "POST": a.createTournament},
		"/v1/tournaments/{id}":          {"GET": forViewers(a.getTournament)},
		"/v1/tournaments/{id}/stop":     {"POST": a.controlTournament(c.Director.Stop)},
		"/v1/tournaments/{id}/resume":   {"POST": a.controlTournament(c.Director.Resume)},
		"/v1/tournaments/{id}/start":    {"POST": a.controlTournament(c.Director.Start)},
		"/v1/tournaments/{id}/join":     {"POST": a.changeEntrant(c.Director.Join)},
		"/v1/tournaments/{id}/withdraw": {"POST": a.changeEntrant(c.Director.Withdraw)},
		"/v1/tournaments/{id}/{export}": {"GET": forViewers(a.getExport)},
		"/healthz":                      {"GET": alive},
		"/readyz":                       {"GET": a.ready},
	} {
		mux.Handle(path, a.adapt(methods.Serve))
	}
	mux.Handle("/v1/", a.adapt(noSuchRoute))
}

// forViewers makes a route give way to play.
func forViewers(serve respond.Handler) respond.Handler {
	return func(w http.ResponseWriter, r *http.Request) error { return serve(w, priority.ForViewer(r)) }
}

func noSuchRoute(http.ResponseWriter, *http.Request) error {
	return protocol.NotFound.Errorf("There is no such route. docs/protocol.md lists them.")
}

// adapt checks a request's origin before serve, and sends any error as JSON.
func (a *api) adapt(serve respond.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		answered, err := a.checkOrigin(w, r)
		if !answered && err == nil {
			err = serve(w, r)
		}
		if err != nil {
			status, refusal := a.Errors.ToRefusal(w, r, err)
			_ = writeJSON(w, status, refusal)
		}
	})
}

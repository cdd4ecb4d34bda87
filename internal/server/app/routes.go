package app

import (
	"maps"
	"net/http"
	"net/http/pprof"
	"regexp"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/server/picture"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

// handler leaves it to its caller to answer with any error that it returns.
type handler func(w http.ResponseWriter, r *http.Request) error

// methods is the handlers of one path. GET also serves HEAD.
type methods map[string]handler

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	for path, handlers := range map[string]methods{
		"/v1/players":                   {"POST": s.createPlayer},
		"/v1/me":                        {"GET": s.getMe, "PATCH": s.renameMe},
		"/v1/games":                     {"GET": s.listGames},
		"/v1/games/{id}":                {"GET": s.getGame},
		"/v1/check":                     {"POST": checkBoard},
		"/v1/solve":                     {"POST": s.solveBoard},
		"/v1/me/links":                  {"POST": s.createLink},
		"/v1/me/token":                  {"DELETE": s.revokeToken},
		"/v1/me/tokens":                 {"GET": s.countTokens, "DELETE": s.revokeOtherTokens},
		"/v1/games/{id}/analysis":       {"GET": s.analyseGame},
		"/v1/leaderboard":               {"GET": s.getLeaderboard},
		"/g/{id}/board.svg":             {"GET": s.drawGame("image/svg+xml", picture.SVG)},
		"/g/{id}/board.png":             {"GET": s.drawGame("image/png", picture.PNG)},
		"/v1/bots":                      {"GET": s.listBots},
		"/v1/tournaments":               {"GET": s.listTournaments, "POST": s.startTournament},
		"/v1/tournaments/{id}":          {"GET": s.getTournament},
		"/v1/tournaments/{id}/stop":     {"POST": s.steerTournament(s.director.Stop)},
		"/v1/tournaments/{id}/resume":   {"POST": s.steerTournament(s.director.Resume)},
		"/v1/tournaments/{id}/{export}": {"GET": s.exportTournament},
		"/v1/ws":                        {"GET": s.openSocket},
		"/healthz":                      {"GET": s.alive},
		"/readyz":                       {"GET": s.ready},
	} {
		mux.Handle(path, s.api(handlers.serve))
	}
	mux.Handle("/v1/", s.api(noSuchRoute))

	mux.Handle("/{$}", s.page(s.lobbyPage))
	mux.Handle("/g/{id}", s.page(s.gamePage))
	mux.Handle("/p/{id}", s.page(s.playerPage))
	mux.Handle("/tv", s.page(s.tvPage))
	mux.Handle("/t", s.page(s.tournamentsPage))
	mux.Handle("/t/{id}", s.page(s.tournamentPage))
	mux.Handle("/leaderboard", s.page(s.leaderboardPage))
	mux.Handle("/link", s.page(s.linkPage))
	mux.Handle("/", s.page(noSuchPage))
	mux.Handle("GET /assets/", http.StripPrefix("/assets/", webclient.Assets()))
	if s.MetricsListener == nil {
		mux.Handle("GET /metrics", s.metrics.Handler())
		mux.Handle("/dashboard", s.page(s.dashboardPage))
	}
	return s.underBasePath(withSafeHeaders(mux))
}

// operatorRoutes are for an address that the public cannot reach.
func (s *server) operatorRoutes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", s.metrics.Handler())
	mux.Handle("GET /dashboard", withSafeHeaders(http.HandlerFunc(s.operatorDashboard)))
	mux.Handle("GET /{$}", http.RedirectHandler("/dashboard", http.StatusFound))
	mux.Handle("GET /assets/", http.StripPrefix("/assets/", webclient.Assets()))
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

func (m methods) serve(w http.ResponseWriter, r *http.Request) error {
	method := r.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	if serve := m[method]; serve != nil {
		return serve(w, r)
	}
	allowed := strings.Join(slices.Sorted(maps.Keys(m)), ", ")
	w.Header().Set("Allow", allowed)
	return withStatus(http.StatusMethodNotAllowed, protocol.BadRequest.Errorf("This route takes only %s.", allowed))
}

func noSuchRoute(http.ResponseWriter, *http.Request) error {
	return protocol.NotFound.Errorf("There is no such route. docs/protocol.md lists them.")
}

// basePath is the path that people see the site under. It ends in a slash.
func (s *server) basePath() string {
	if s.PublicURL == nil {
		return "/"
	}
	return strings.TrimSuffix(s.PublicURL.Path, "/") + "/"
}

// underBasePath serves each route with the base path and without, since a proxy
// may strip it or not.
func (s *server) underBasePath(next http.Handler) http.Handler {
	prefix := strings.TrimSuffix(s.basePath(), "/")
	if prefix == "" {
		return next
	}
	stripped := http.StripPrefix(prefix, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == prefix:
			http.Redirect(w, r, s.basePath(), http.StatusFound)
		case strings.HasPrefix(r.URL.Path, prefix+"/"):
			stripped.ServeHTTP(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// policyHost is what a Content-Security-Policy can name, which IPv6 is not.
var policyHost = regexp.MustCompile(`^[A-Za-z0-9.-]+(:[0-9]+)?$`)

func withSafeHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Older browsers do not take 'self' to cover WebSockets.
		sockets := ""
		if policyHost.MatchString(r.Host) {
			sockets = " ws://" + r.Host + " wss://" + r.Host
		}
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "+
			"connect-src 'self'"+sockets+"; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin") // a game's address is its invitation
		next.ServeHTTP(w, r)
	})
}

package app

import (
	"context"
	"net/http"
	"net/http/pprof"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/httpapi"
	"github.com/tictactoe/tictactoe/internal/server/limiter"
	"github.com/tictactoe/tictactoe/internal/server/pages"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/socket"
	"github.com/tictactoe/tictactoe/internal/store"
)

// serve returns when ctx has ended, or serving has failed, and every connection is closed.
func (s *server) serve(ctx context.Context, drain func()) error {
	connections := limiter.Connections{Total: s.Limits.Connections, PerAddress: s.Limits.ConnectionsPerAddress, Proxies: s.TrustedProxies}
	sockets := limiter.NewSockets(connections, func(open int) {
		s.enforcer.SetConnections(open)
		s.metrics.Connections(open)
	})
	var tournamentShown atomic.Int64
	public, operator := s.routes(sockets, &tournamentShown)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serveHTTP(ctx, s.Listener, public, connections, s.Log) })
	if s.MetricsListener != nil {
		group.Go(func() error { return serveHTTP(ctx, s.MetricsListener, operator, connections, s.Log) })
	}
	group.Go(func() error {
		select {
		case err := <-s.store.Outdated():
			return err
		case <-ctx.Done():
			return nil
		}
	})

	s.Log.Info("serving", "addr", s.Listener.Addr().String(), "db", store.Name(s.Database))
	if s.Ready != nil {
		s.Ready(Running{s.public.OwnInvitation(""), s.store.Enrol, func() time.Time { return time.UnixMilli(tournamentShown.Load()) }})
	}
	<-ctx.Done()
	s.Log.Info("draining")
	drain()
	sockets.Close()
	return group.Wait()
}

// routes returns the handlers of Listener and of MetricsListener.
func (s *server) routes(sockets *limiter.Sockets, tournamentShown *atomic.Int64) (public, operator http.Handler) {
	shared := &backend.Backend{
		Store: s.store, Hub: s.hub, Director: s.director, Runner: s.ladder, HouseBots: s.houseBots, Auth: s.auth, Public: s.public,
		Builders: priority.NewBuilders(runtime.GOMAXPROCS(0)), Senders: &respond.Senders{},
		Errors: respond.Errors{Log: s.Log, Count: s.metrics.Refused},
	}
	perAddress := func(perMinute int, message string) *limiter.Rate {
		return &limiter.Rate{PerMinute: perMinute, Message: message, Proxies: s.TrustedProxies}
	}

	mux := http.NewServeMux()
	httpapi.Register(mux, httpapi.Config{
		Backend: shared, Search: s.search, Sessions: s.sessions, Health: s.health, AllowedOrigins: s.AllowedOrigins,
		SignUps: perAddress(s.Limits.PlayersPerAddress, "Your network has made too many new players. Wait a moment."),
		Guesses: perAddress(s.Limits.GuessesPerAddress, "Your network has tried too many wrong codes. Wait a moment."),
		Socket:  socket.Handler{Sessions: s.sessions, Limiter: sockets, Health: s.health, Ladder: s.ladder, Log: s.Log}.Serve,
	})
	forPages := pages.Config{
		Backend: shared, Metrics: s.metrics, TournamentShown: tournamentShown, HasDashboard: s.MetricsListener == nil, NoChat: s.NoChat,
	}
	pages.Register(mux, forPages)
	if s.MetricsListener == nil {
		mux.Handle("GET /metrics", s.metrics.Handler())
	}

	private := http.NewServeMux()
	pages.RegisterOperator(private, forPages)
	private.Handle("GET /metrics", s.metrics.Handler())
	private.HandleFunc("/debug/pprof/", pprof.Index)
	private.HandleFunc("/debug/pprof/profile", pprof.Profile)
	private.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	private.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return s.public.UnderBasePath(respond.WithSecurityHeaders(mux)), private
}

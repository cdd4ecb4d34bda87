// Package app puts a hub and its store on the network: the pages, the HTTP
// routes and the WebSocket.
package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/cluster"
	"github.com/tictactoe/tictactoe/internal/server/metrics"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament/director"
	"github.com/tictactoe/tictactoe/webclient"
)

// drainTime is how long a request or a closing handshake has left at shutdown.
const drainTime = time.Second

// idleTimeout outlasts a proxy's keep-alive: 60 s in nginx, 90 s in cloudflared and
// 120 s in Caddy. Otherwise a request could be sent just as we close.
const idleTimeout = 150 * time.Second

// Config says what to serve, and where. Listener, Database and Log are required.
type Config struct {
	Listener        net.Listener
	MetricsListener net.Listener // if set, has /metrics and /dashboard instead of Listener, and pprof
	Database        string       // the path of an SQLite file, or a postgres:// URL
	NATS            string       // if set, the server is a node of a cluster
	Log             *slog.Logger
	Limits          Limits
	NoChat          bool
	Keep            time.Duration // how long unrated games outlast their end; 0 for ever

	PublicURL      *url.URL       // the address that people use, if a proxy hides it
	AllowedOrigins []string       // other sites whose pages may use the API, as scheme://host[:port]
	TrustedProxies []netip.Prefix // whose X-Forwarded-For is believed

	// Interfaces lists this machine's addresses. If nil, the system is asked.
	Interfaces func() []Interface

	// Ready, if set, is called once the server is serving. It must not wait.
	Ready func(Running)
}

// Running is what a server offers the program that it runs in.
type Running struct {
	Lobby webclient.Invitation

	// Enrol returns a token for the bot of this name, whoever had the name before.
	Enrol func(ctx context.Context, name string) (token string, err error)

	// TournamentShown returns when a tournament's page was last asked for.
	TournamentShown func() time.Time
}

type server struct {
	Config
	store     *store.Store
	hub       *hub.Hub
	director  *director.Director
	node      *cluster.Node // nil for a lone server
	houseBots []hub.HouseBot
	metrics   *metrics.Metrics
	gate      *gate
	signUps   *allowance
	guesses   *allowance
	thinkers  *thinkers

	admission  admission
	moderation moderation
	views      views

	draining        context.Context // ends when the server begins to stop
	originWarning   rate.Sometimes
	tournamentShown atomic.Int64 // in Unix milliseconds
}

// Run serves until ctx ends. It then closes every WebSocket with 1012, finishes
// the saves that have begun, and returns when all its goroutines have. It closes
// the listeners, also if it fails.
func Run(ctx context.Context, config Config) (err error) {
	defer config.Listener.Close()
	if config.MetricsListener != nil {
		defer config.MetricsListener.Close()
	}
	s := &server{Config: config, metrics: metrics.New(), originWarning: rate.Sometimes{Interval: time.Minute}}
	s.signUps = newAllowance(config.Limits.PlayersPerAddress, "Your network has made too many new players. Wait a moment.")
	s.guesses = newAllowance(config.Limits.GuessesPerAddress, "Your network has tried too many wrong codes. Wait a moment.")
	s.moderation.stirred = make(chan struct{}, 1)
	s.gate = newGate(config.Limits, s.moderation.counting(&s.moderation.connections, s.metrics.Connections))
	s.thinkers = newThinkers(runtime.GOMAXPROCS(0))
	defer runUntilStopped(ctx, s.metrics.Run)()

	open := store.Open
	if config.NATS != "" {
		open = store.OpenAsNode
	}
	if s.store, err = open(ctx, config.Database); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.store.Close()) }()
	s.store.Committed = s.metrics.Committed
	defer runUntilStopped(ctx, s.store.Run)()

	if s.houseBots, err = houseBots(ctx, s.store, s.thinkers); err != nil {
		return err
	}
	settled, err := s.store.SettledChange(ctx)
	if err != nil {
		return err
	}
	hubConfig := hub.Config{
		Store: s.store, HouseBots: s.houseBots, Limits: config.Limits.Limits, Observer: observer{s.metrics, s}, Log: config.Log,
		NoChat: config.NoChat, Node: hub.SingleNode{Started: time.Now()},
	}
	directorConfig, err := s.directorConfig(ctx)
	if err == nil && config.NATS != "" {
		err = s.connectCluster(&hubConfig, &directorConfig)
	}
	if err != nil {
		return err
	}
	s.hub = hub.New(hubConfig)
	directorConfig.Hub = s.hub
	s.director = director.New(directorConfig)

	if s.node != nil {
		defer s.node.Close()
		defer runUntilStopped(ctx, s.runNode)()
		<-s.node.Joined()
	}
	defer runUntilStopped(ctx, s.hub.Run)()
	defer runUntilStopped(ctx, s.director.Run)()
	defer runUntilStopped(ctx, func(ctx context.Context) { s.moderate(ctx, settled) })()
	defer runUntilStopped(ctx, s.prune)()
	return s.serve(ctx)
}

// runUntilStopped lets each part of the server outlast those that depend on it.
func runUntilStopped(ctx context.Context, run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

func (s *server) serve(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	s.draining = ctx
	group.Go(func() error { return s.serveHTTP(ctx, s.Listener, s.routes()) })
	group.Go(func() error {
		select {
		case err := <-s.store.Outdated():
			return err
		case <-ctx.Done():
			return nil
		}
	})
	if s.MetricsListener != nil {
		group.Go(func() error { return s.serveHTTP(ctx, s.MetricsListener, s.operatorRoutes()) })
	}

	s.Log.Info("serving", "addr", s.Listener.Addr().String(), "db", store.Name(s.Database))
	if s.Ready != nil {
		s.Ready(Running{s.invitation(nil, ""), s.store.Enrol, func() time.Time { return time.UnixMilli(s.tournamentShown.Load()) }})
	}
	<-ctx.Done()
	s.Log.Info("draining")
	s.gate.close()
	return group.Wait()
}

func (s *server) serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	web := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second, // short of WriteTimeout, or a slow body would get no answer
		WriteTimeout:      30 * time.Second,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    32 << 10,
		ConnState:         newPlainConnections(s.Limits, s.isTrustedProxy).track,
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, web.Close())
	case <-ctx.Done():
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	if web.Shutdown(ctx) != nil {
		_ = web.Close() // its error would be that the listener is closed already
	}
	<-failed
	return nil
}

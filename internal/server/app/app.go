// Package app wires a server together from the packages beside it, and runs it.
package app

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/cluster"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/ladder/runner"
	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/internal/server/health"
	"github.com/tictactoe/tictactoe/internal/server/housebots"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/metrics"
	"github.com/tictactoe/tictactoe/internal/server/moderation"
	"github.com/tictactoe/tictactoe/internal/server/searchpool"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament/director"
)

// server is the parts that Run starts, and that serve puts on the network.
type server struct {
	Config
	metrics   *metrics.Metrics
	search    *searchpool.Pool
	store     *store.Store
	houseBots []hub.HouseBot
	node      *cluster.Node // nil for a lone server
	hub       *hub.Hub
	director  *director.Director
	ladder    *runner.Runner
	public    address.Public
	auth      identity.Auth
	sessions  *identity.Sessions
	enforcer  *moderation.Enforcer
	health    *health.Status
}

// Run serves until ctx ends. It then closes every WebSocket with 1012, finishes
// the saves that have begun, and returns when all its goroutines have. It closes
// the listeners, also if it fails.
func Run(ctx context.Context, config Config) (err error) {
	defer config.Listener.Close()
	if config.MetricsListener != nil {
		defer config.MetricsListener.Close()
	}
	ctx, drain := context.WithCancel(ctx)
	defer drain()
	s := &server{Config: config, metrics: metrics.New(), search: searchpool.New(runtime.GOMAXPROCS(0))}
	defer start(ctx, s.metrics.Run)()

	open := store.Open
	if config.NATS != "" {
		open = store.OpenAsNode
	}
	s.store, err = open(ctx, config.Database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.store.Close()) }()
	s.store.Committed = s.metrics.Committed
	defer start(ctx, s.store.Run)()

	settled, err := s.store.SettledChange(ctx)
	if err != nil {
		return err
	}
	if err := s.assemble(ctx); err != nil {
		return err
	}
	if s.node != nil {
		defer s.node.Close()
		local := cluster.Local{Hub: s.hub, StopTournament: s.director.StopHere, LadderGuests: s.ladder.LocalGuests, ShedClients: s.health.ShedSockets}
		defer start(ctx, func(ctx context.Context) { s.node.Run(ctx, local) })()
		<-s.node.Joined()
	}
	defer start(ctx, s.hub.Run)()
	defer start(ctx, s.director.Run)()
	defer start(ctx, s.ladder.Run)()
	defer start(ctx, func(ctx context.Context) { s.enforcer.Run(ctx, settled, s.director.StopHere) })()
	if config.Keep > 0 {
		defer start(ctx, s.prune)()
	}
	return s.serve(ctx, drain)
}

// start runs a part until stop is called, even if ctx ends first, so that the parts
// stop in the reverse of the order that they started in.
func start(ctx context.Context, run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

// assemble makes the parts that depend on the store. It starts none of them.
func (s *server) assemble(ctx context.Context) (err error) {
	s.houseBots, err = housebots.Load(ctx, s.store, s.search)
	if err != nil {
		return err
	}
	organiser, err := s.store.HouseBot(ctx, Organiser)
	if err != nil {
		return err
	}
	forDirector := director.Config{
		Store: s.store, Limits: s.Limits.Tournaments, Log: s.Log, Organiser: organiser.ID,
		HouseBots: housebots.Searches(s.houseBots), Cores: s.search.Size(), WithCore: s.search.WithCore,
		Counted: func(running int) {
			s.enforcer.SetTournaments(running)
			s.metrics.Tournaments(running)
		},
	}
	var node hub.Node = hub.SingleNode{Started: time.Now()}
	nodeReady := func() error { return nil }
	if s.NATS != "" {
		s.node, err = cluster.Connect(cluster.Config{URL: s.NATS, Store: s.store, Observer: s.metrics.Cluster(), Log: s.Log})
		if err != nil {
			return err
		}
		node, nodeReady, forDirector.Cluster = s.node, s.node.Ready, s.node
	}
	s.hub = hub.New(hub.Config{
		Store: s.store, Node: node, HouseBots: s.houseBots, Limits: s.Limits.Limits, Observer: observer{s.metrics, s}, Log: s.Log, NoChat: s.NoChat,
	})
	forDirector.Hub = s.hub
	s.director = director.New(forDirector)
	s.ladder = s.newLadder(organiser.ID)
	s.public = address.Public{URL: s.PublicURL, Listening: s.Listener.Addr(), Interfaces: s.Interfaces}
	s.auth = identity.Auth{Store: s.store, Public: s.public}
	s.sessions = &identity.Sessions{Auth: s.auth, Hub: s.hub}
	s.enforcer = moderation.New(s.store, s.hub, s.sessions, s.Log)
	s.health = health.New(ctx, nodeReady)
	return nil
}

func (s *server) newLadder(maker string) *runner.Runner {
	config := runner.Config{
		Store: s.store, Hub: s.hub, Referee: s.director.Referee, Cluster: runner.SingleNode{}, Limits: s.Limits.Tournaments, Log: s.Log,
		Boards: s.LadderBoards, Maker: maker, Searches: housebots.Searches(s.houseBots), Cores: s.search.Size(), WithCore: s.search.WithCore,
	}
	for _, bot := range s.houseBots {
		config.HouseBots = append(config.HouseBots, bot.Player)
	}
	if s.node != nil {
		config.Cluster = s.node
	}
	return runner.New(config)
}

// observer passes the hub's events to the metrics, and each game's end to the referee too.
type observer struct {
	*metrics.Metrics
	server *server
}

func (o observer) Ended(g game.Game) {
	o.Metrics.Ended(g)
	o.server.director.Referee.Ended(g)
}

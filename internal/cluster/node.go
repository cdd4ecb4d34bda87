// Package cluster makes several servers one. PostgreSQL holds the truth, with
// each node's lease and each game's owner, and NATS carries the traffic.
//
// Nothing here is needed for safety: the store refuses a write by any node but
// the owner. What is here finds the owner, and notices when it has changed.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/ladder"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/wait"
)

// Observer hears what happens, for metrics. Its methods must not wait.
type Observer interface {
	Nodes(count int) // with a lease, or 0 while this one has none
	TookOver(games int)
	Relayed()
	LinkLost()
}

// Config is what a node is built from. Every field is required.
type Config struct {
	URL      string       // of NATS, or several with commas between
	Store    *store.Store // opened as a node
	Observer Observer
	Log      *slog.Logger
}

// Local is the rest of this server, as a node calls it. Every field is required.
type Local struct {
	Hub *hub.Hub

	// StopTournament stops one if this server directs it. It must not wait.
	StopTournament func(id string)

	// LadderGuests returns the bots that are on the ladder through this server.
	LadderGuests func() []ladder.Entrant

	// ShedClients is called while this node cannot serve, and another may. It must not wait.
	ShedClients func()
}

// Node is this server's part in a cluster. Its methods may be called concurrently.
type Node struct {
	Config
	id    string
	nats  *nats.Conn
	local Local // set by Run

	claimWarning rate.Sometimes
	reconnected  wait.Signal // to NATS

	term    atomic.Pointer[term]
	others  atomic.Pointer[[]string]
	peers   peers
	changed wait.Signal   // the leases should be read again now
	orphans wait.Signal   // a node has gone, and may have left tournaments
	joined  chan struct{} // closed after the first attempt at a lease

	mu       sync.Mutex
	stopped  bool
	uplinks  map[string]*link // to the owners of games, by their node
	links    map[string]*link // those and the ones from other nodes, by id
	serial   uint64           // of the last link or channel
	children sync.WaitGroup
}

var (
	errNoLease  = errors.New("this node has no lease, since it cannot reach PostgreSQL or NATS")
	errIsolated = errors.New("this node reaches neither PostgreSQL nor NATS")
	errSplit    = errors.New("other nodes use this database, but NATS does not lead to them: check the routes between its servers")
)

// Connect reaches NATS. The node serves while Run is running, and must be closed.
func Connect(config Config) (*Node, error) {
	n := &Node{
		Config: config, id: config.Store.Node(), claimWarning: rate.Sometimes{Interval: time.Second},
		changed: wait.NewSignal(), orphans: wait.NewSignal(), reconnected: wait.NewSignal(), joined: make(chan struct{}),
		uplinks: map[string]*link{}, links: map[string]*link{}, peers: peers{known: map[string]*peer{}},
	}
	n.others.Store(new([]string))
	var err error
	n.nats, err = nats.Connect(config.URL, nats.Name("tictactoe "+n.id), nats.NoEcho(),
		nats.MaxReconnects(-1), nats.ReconnectWait(250*time.Millisecond), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), // a command is better refused now than carried out late
		nats.PingInterval(2*time.Second), nats.FlusherTimeout(time.Second),
		nats.ReconnectHandler(func(*nats.Conn) { n.reconnected.Notify() }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { n.Log.Warn("NATS reports a fault", "error", err) }))
	if bad, ok := errors.AsType[*url.Error](err); ok { // whose text may hold a password
		err = fmt.Errorf("--nats is not a URL such as nats://host:4222: %w", bad.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot reach NATS: %w", err)
	}
	return n, nil
}

// Close leaves NATS. Run must have returned.
func (n *Node) Close() {
	n.nats.Close()
}

// Run keeps this node in the cluster until ctx ends, and then hands over what it
// owns. Its rooms should have stopped by then.
func (n *Node) Run(ctx context.Context, local Local) {
	n.local = local
	for subject, receive := range map[string]nats.MsgHandler{
		n.subject(n.id, linkTopic):          n.receiveBatch,
		n.subject(everyone, heartbeatTopic): n.receiveHeartbeat,
		n.subject(n.id, "topic.*"):          n.topicReceiver(ctx),
		n.subject(everyone, "topic.*"):      n.topicReceiver(ctx),
	} {
		if _, err := n.nats.Subscribe(subject, receive); err != nil {
			n.Log.Error("cannot subscribe to NATS", "error", err)
		}
	}
	n.spawn(func() { n.revokeDeadLeases(ctx) })
	n.keepLease(ctx)

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := n.Store.ReleaseLease(ctx); err != nil {
		n.Log.Warn("cannot hand over; the other nodes will wait for the lease to lapse", "error", err)
	}
	n.mu.Lock()
	n.stopped = true
	n.mu.Unlock()
	n.cutLinks(func(string) bool { return true })
	n.children.Wait()
	n.tellAll(membersTopic, none{})
	_ = n.nats.FlushWithContext(ctx) // the others notice in a second anyway
}

// Joined is closed once Run has a lease, or has failed to get one for now.
func (n *Node) Joined() <-chan struct{} {
	return n.joined
}

// Ready returns nil while the node can own games.
func (n *Node) Ready() error {
	if !n.term.Load().held() || !n.nats.IsConnected() {
		return errNoLease
	}
	return nil
}

// subject keeps apart the clusters that share one NATS.
func (n *Node) subject(node, topic string) string {
	return "tictactoe." + n.Store.ID() + "." + node + "." + topic
}

// spawn reports false, and starts nothing, once the node has stopped.
func (n *Node) spawn(work func()) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.stopped {
		n.children.Go(work)
	}
	return !n.stopped
}

package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tictactoe/tictactoe/internal/store"
)

const (
	// leaseTime is how long a node may stall, and how long its games wait if it dies
	// with its connections open. The database's clock times it.
	leaseTime = 4 * time.Second

	// leaseMargin has a node give up before another can take over, even if their
	// clocks run at different rates.
	leaseMargin = 250 * time.Millisecond

	renewInterval    = 500 * time.Millisecond
	renewTimeout     = 2 * time.Second
	heartbeatTimeout = time.Second

	heartbeatTopic = "heartbeat" // its data is "renewed" if the sender's last renewal succeeded
	membersTopic   = "members"   // a node has come or gone
	recoverTopic   = "recover"   // a node has been away from NATS
)

// term is a span of time in which this node's lease has never lapsed.
type term struct {
	ctx   context.Context
	end   context.CancelFunc
	began time.Time
	until atomic.Pointer[time.Time]
	alarm *time.Timer
}

func newTerm(ctx context.Context, until time.Time) *term {
	t := &term{began: time.Now()}
	t.ctx, t.end = context.WithCancel(ctx)
	t.until.Store(&until)
	t.alarm = time.AfterFunc(time.Until(until), t.end)
	return t
}

// held reads the clock, since a process that wakes from a pause may get here
// before the timer fires. A nil term is not held.
func (t *term) held() bool {
	if t != nil && !time.Now().Before(*t.until.Load()) {
		t.end()
	}
	return t != nil && t.ctx.Err() == nil
}

func (t *term) extend(until time.Time) {
	t.until.Store(&until)
	t.alarm.Reset(time.Until(until))
}

func (n *Node) keepLease(ctx context.Context) {
	joined := sync.OnceFunc(func() { close(n.joined) })
	var previous error
	for {
		err := n.renew(ctx, previous != nil)
		// One failure proves nothing: the process may have been paused in mid-renewal.
		failsAgain := err != nil && previous != nil
		sameCause := failsAgain && errors.Is(err, errSplit) == errors.Is(previous, errSplit)
		if err != nil && !sameCause && ctx.Err() == nil {
			n.Log.Warn("cannot renew this node's lease", "error", err)
		}
		previous = err
		held := n.term.Load().held()
		if !held {
			n.Observer.Nodes(0)
		}
		// If no node can serve, clients may as well wait here.
		if failsAgain && n.peers.anotherServes() || !held && errors.Is(err, errIsolated) {
			n.local.ShedClients()
		}
		joined()
		select {
		case <-ctx.Done():
			return
		case <-n.changed:
		case <-n.reconnected:
			n.tellAll(recoverTopic, none{}) // they may have missed something of ours too
			n.local.Hub.Recover()
		case <-time.After(renewInterval):
		}
	}
}

// renew does so only if NATS answers, and leads to the other nodes: one that they
// cannot reach must not keep its games from them.
func (n *Node) renew(ctx context.Context, failing bool) error {
	natsErr := n.sendHeartbeat(ctx, failing)
	attempt, cancel := context.WithTimeout(ctx, renewTimeout)
	defer cancel()
	leases, err := n.Store.OtherLeases(attempt)
	if err != nil && natsErr != nil {
		if current := n.term.Load(); current != nil {
			current.end() // the others may revoke its lease
		}
		return errIsolated
	}
	n.peers.noteLeases(leases)
	if err := cmp.Or(natsErr, err); err != nil {
		return err
	}
	reach := n.peers.reach()
	if n.peers.outranked(n.id, reach, leases) {
		return errors.Join(errSplit, n.giveUpLease(attempt))
	}
	until := time.Now().Add(leaseTime - leaseMargin)
	unbroken, err := n.Store.Renew(attempt, leaseTime, reach)
	if err != nil {
		return err
	}
	n.peers.noteOwnRenewal()

	anyGone := n.setOthers(leases)
	if current := n.term.Load(); unbroken && current.held() {
		current.extend(until)
		if anyGone {
			n.orphans.Notify()
			n.local.Hub.Recover()
		}
		return nil
	}
	lapsed := n.term.Swap(newTerm(ctx, until))
	if lapsed != nil {
		lapsed.end()
	}
	n.Log.Info("this node has a lease", "node", n.id, "others", len(leases))
	n.tellAll(membersTopic, none{})
	n.local.Hub.Recover()
	return nil
}

// sendHeartbeat returns nil once NATS has taken it.
func (n *Node) sendHeartbeat(ctx context.Context, failing bool) error {
	if !n.nats.IsConnected() {
		return errNoLease
	}
	message := &nats.Msg{Subject: n.subject(everyone, heartbeatTopic), Header: nats.Header{fromHeader: {n.id}}}
	if !failing {
		message.Data = []byte("renewed")
	}
	ctx, cancel := context.WithTimeout(ctx, heartbeatTimeout)
	defer cancel()
	return errors.Join(n.nats.PublishMsg(message), n.nats.FlushWithContext(ctx))
}

func (n *Node) receiveHeartbeat(m *nats.Msg) {
	n.peers.noteHeartbeat(m.Header.Get(fromHeader), len(m.Data) > 0)
}

func (n *Node) giveUpLease(ctx context.Context) error {
	current := n.term.Load()
	if !current.held() {
		return nil
	}
	current.end()
	return n.Store.ReleaseLease(ctx)
}

// setOthers records who has a lease, and reports whether any node has lost its own.
func (n *Node) setOthers(leases []store.Lease) (anyGone bool) {
	var others []string
	for _, lease := range leases {
		others = append(others, lease.Node)
	}
	before := *n.others.Swap(&others)
	gone := func(node string) bool { return slices.Contains(before, node) && !slices.Contains(others, node) }
	n.Observer.Nodes(1 + len(others))
	n.cutLinks(gone)
	return slices.ContainsFunc(before, gone)
}

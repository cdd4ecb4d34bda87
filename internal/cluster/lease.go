package cluster

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// leaseTime is how long a dead node's games wait, and how long a live one may
	// stall. The database's clock times it.
	leaseTime = 4 * time.Second

	// leaseMargin has a node give up before another can take over, even if their
	// clocks run at different rates.
	leaseMargin = 250 * time.Millisecond

	renewInterval = 500 * time.Millisecond
	renewPatience = 2 * time.Second

	membersTopic = "members" // a node has come or gone
	recoverTopic = "recover" // a node has been away from NATS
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
// before its alarm rings. A nil term is not held.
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
	for failing := false; ; {
		err := n.renew(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			n.Log.Warn("cannot renew this node's lease", "error", err)
		}
		if failing = err != nil; !n.term.Load().held() {
			n.Observer.Nodes(0)
		}
		joined()
		select {
		case <-ctx.Done():
			return
		case <-n.changed:
		case <-time.After(renewInterval):
		}
	}
}

// renew does so only if NATS answers: a node that others cannot reach must not
// keep its games from them.
func (n *Node) renew(ctx context.Context) error {
	patience, cancel := context.WithTimeout(ctx, renewPatience)
	defer cancel()
	if !n.nats.IsConnected() {
		return errNoLease
	}
	if err := n.nats.FlushWithContext(patience); err != nil {
		return err
	}
	until := time.Now().Add(leaseTime - leaseMargin)
	unbroken, others, err := n.Store.Renew(patience, leaseTime)
	if err != nil {
		return err
	}

	before := *n.others.Swap(&others)
	gone := func(node string) bool { return slices.Contains(before, node) && !slices.Contains(others, node) }
	n.Observer.Nodes(1 + len(others))
	n.cutLinks(gone)
	if current := n.term.Load(); unbroken && current.held() {
		if current.extend(until); slices.ContainsFunc(before, gone) {
			n.Recover()
		}
		return nil
	}
	if lapsed := n.term.Swap(newTerm(ctx, until)); lapsed != nil {
		lapsed.end()
	}
	n.Log.Info("this node has a lease", "node", n.id, "others", len(others))
	n.tellAll(membersTopic, nil)
	n.Recover()
	return nil
}

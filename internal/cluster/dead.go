package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	// lateHeartbeat is the silence after which a node's connections are looked for.
	lateHeartbeat = renewInterval + 100*time.Millisecond

	// confirmAfter is long enough for a live node to connect again or, if that is
	// refused, to drop its rooms.
	confirmAfter = renewInterval + leaseMargin

	lookInterval = 100 * time.Millisecond
	pingTimeout  = 100 * time.Millisecond

	pingTopic = "ping"
)

// revokeDeadLeases spares the games of a dead process the rest of its lease, until ctx ends.
//
// Silence is no proof of death, since a node may be slow. But the system closes a dead
// process's connections, and a slow one keeps its own.
func (n *Node) revokeDeadLeases(ctx context.Context) {
	for wait.Sleep(ctx, lookInterval) {
		dead := n.disconnected(ctx, *n.others.Load())
		if len(dead) == 0 || !wait.Sleep(ctx, confirmAfter) {
			continue
		}
		for _, node := range n.disconnected(ctx, dead) {
			n.revoke(ctx, node)
		}
	}
}

// disconnected returns the nodes of which both NATS and PostgreSQL say that they have no connection.
func (n *Node) disconnected(ctx context.Context, nodes []string) []string {
	return slices.DeleteFunc(slices.Clone(nodes), func(node string) bool {
		if !n.term.Load().held() || !n.peers.silentFor(node, lateHeartbeat) {
			return true
		}
		ping, cancel := context.WithTimeout(ctx, pingTimeout)
		defer cancel()
		if _, err := ask[none](ping, n, node, pingTopic, none{}); !errors.Is(err, nats.ErrNoResponders) {
			return true
		}
		connected, err := n.Store.IsConnected(ctx, node)
		return connected || err != nil
	})
}

func (n *Node) revoke(ctx context.Context, node string) {
	revoked, games, err := n.Store.RevokeLease(ctx, node)
	if err != nil && ctx.Err() == nil {
		n.Log.Warn("cannot revoke a dead node's lease, so its games wait for that to lapse", "node", node, "error", err)
	}
	if revoked {
		n.Log.Warn("revoked the lease of a node that has no connection left", "node", node, "games", games)
		n.Observer.TookOver(games)
		n.tellAll(membersTopic, none{})
		n.changed.Notify()
	}
}

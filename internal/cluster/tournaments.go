package cluster

import (
	"context"
	"errors"
	"time"
)

const stopTopic = "stop" // its data is a tournament's id

// ClaimTournament returns a context that lasts while this node may direct a
// tournament. It fails if another does, or the tournament is not running.
func (n *Node) ClaimTournament(ctx context.Context, id string) (context.Context, error) {
	term := n.term.Load()
	if !term.held() {
		return nil, errNoLease
	}
	owner, err := n.Store.ClaimTournament(ctx, id)
	if err != nil {
		return nil, err
	}
	if owner != n.id {
		return nil, errors.New("another node directs the tournament")
	}
	return term.ctx, nil
}

// WatchOrphans calls adopt each second and when a node has gone, until ctx ends.
func (n *Node) WatchOrphans(ctx context.Context, adopt func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-n.orphans:
		case <-time.After(time.Second):
		}
		adopt()
	}
}

// TellStop has the other nodes stop a tournament that one of them directs.
func (n *Node) TellStop(id string) {
	n.tellAll(stopTopic, id)
}

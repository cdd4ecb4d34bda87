package cluster

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/internal/ladder"
)

const ladderTopic = "ladder"

// ClaimLadder returns a context that lasts while this node may run the ladder, or nil if
// another does.
func (n *Node) ClaimLadder(ctx context.Context) (context.Context, error) {
	term := n.term.Load()
	if !term.held() {
		return nil, errNoLease
	}
	owner, err := n.Store.ClaimLadder(ctx)
	if err != nil || owner != n.id {
		return nil, err
	}
	return term.ctx, nil
}

// ReleaseLadder lets the next node that has a guest claim it.
func (n *Node) ReleaseLadder(ctx context.Context) error {
	return n.Store.ReleaseLadder(ctx)
}

// RemoteLadderGuests returns the bots that are on the ladder through the other nodes, and
// whether all of those answered.
func (n *Node) RemoteLadderGuests(ctx context.Context) (guests []ladder.Entrant, all bool) {
	answers, all := askAll[[]ladder.Entrant](ctx, n, ladderTopic, none{})
	return slices.Concat(answers...), all
}

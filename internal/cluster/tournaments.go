package cluster

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/internal/game"
)

const stopTopic = "stop" // its data is a tournament's id

// ClaimTournament returns a context that lasts while this node may direct a
// tournament, or nil if another does or it is not running.
func (n *Node) ClaimTournament(ctx context.Context, id string) (context.Context, error) {
	term := n.term.Load()
	if !term.held() {
		return nil, errNoLease
	}
	owner, err := n.Store.ClaimTournament(ctx, id)
	switch {
	case errors.Is(err, game.ErrNotFound):
		return nil, nil
	case err != nil || owner != n.id:
		return nil, err
	}
	return term.ctx, nil
}

// TellStop has the other nodes stop a tournament that one of them directs.
func (n *Node) TellStop(id string) {
	n.tellAll(stopTopic, id)
}

func (n *Node) handleStop(_ context.Context, _ string, id string) (none, error) {
	n.local.StopTournament(id)
	return none{}, nil
}

package app

import (
	"context"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/cluster"
	"github.com/tictactoe/tictactoe/internal/tournament/director"
)

// connectCluster makes the server a node, and adds that to the configurations of
// its hub and its director.
func (s *server) connectCluster(forHub *hub.Config, forDirector *director.Config) (err error) {
	s.node, err = cluster.Connect(cluster.Config{URL: s.NATS, Store: s.store, Observer: s.metrics.Cluster(), Log: s.Log})
	forHub.Node, forDirector.Cluster = s.node, s.node
	return err
}

func (s *server) runNode(ctx context.Context) {
	s.node.Run(ctx, cluster.Local{Hub: s.hub, StopTournament: s.director.StopHere, ShedClients: s.admission.shed})
}

package server

import (
	"context"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/cluster"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/room"
)

// connectCluster makes the server a node, and adds that to the configurations of
// its hub and its director. Both must exist by the time that the node runs.
func (s *server) connectCluster(forHub *hub.Config, forDirector *tournament.Config) (err error) {
	s.node, err = cluster.Connect(cluster.Config{
		URL: s.NATS, Store: s.store, Observer: s.metrics.Cluster(), Log: s.Log,
		Pass:        func(game string, request room.Request) { s.hub.Pass(game, request) },
		Recover:     func() { s.hub.Recover() },
		ShedClients: s.admission.shed,
	})
	if err != nil {
		return err
	}
	forHub.Cluster = s.node
	forHub.Peers = s.node.Topic("hub", func(ctx context.Context, from string, message []byte) []byte {
		return s.hub.Hear(ctx, from, message)
	})
	forDirector.Cluster = directors{s.node, s.node.Topic("stop", func(_ context.Context, _ string, id []byte) []byte {
		s.director.StopHere(string(id))
		return nil
	})}
	return nil
}

// directors implements [tournament.Cluster].
type directors struct {
	*cluster.Node
	stops cluster.Topic
}

func (d directors) TellStop(id string) {
	d.stops.Tell([]byte(id))
}

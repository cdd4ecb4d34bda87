package app

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/cluster"
	"github.com/tictactoe/tictactoe/internal/server/metrics"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament/director"
)

// node is the server's place in a cluster: a *cluster.Node, or a singleNode.
type node interface {
	hub.Node
	Run(context.Context, cluster.Local)
	Joined() <-chan struct{}
	Ready() error
	Close()
}

// connectNode also gives the director its part in a cluster.
func connectNode(config Config, db *store.Store, m *metrics.Metrics, forDirector *director.Config) (node, error) {
	if config.NATS == "" {
		return singleNode{hub.SingleNode{Started: time.Now()}}, nil
	}
	n, err := cluster.Connect(cluster.Config{URL: config.NATS, Store: db, Observer: m.Cluster(), Log: config.Log})
	forDirector.Cluster = n
	return n, err
}

// singleNode is a server that is alone, and so always ready.
type singleNode struct{ hub.SingleNode }

func (singleNode) Run(context.Context, cluster.Local) {}
func (singleNode) Ready() error                       { return nil }
func (singleNode) Close()                             {}

func (singleNode) Joined() <-chan struct{} {
	joined := make(chan struct{})
	close(joined)
	return joined
}

// Package clustertest runs several nodes for tests. It is apart from testbed so
// that other tests need not compile a NATS server.
package clustertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
)

// Cluster is real server processes, with a real PostgreSQL and a real NATS.
type Cluster struct {
	Nodes    []*Node
	Postgres *pgtest.Server
	NATS     *server.Server
}

// Node is one of a cluster's servers, with its own ways to what they share.
type Node struct {
	*testbed.Server
	Site               *testbed.Site
	ToNATS, ToPostgres *testbed.Proxy

	t testing.TB
}

// Start runs so many nodes until the test ends, and waits until each
// knows of all.
func Start(t testing.TB, size int, flags ...string) *Cluster {
	t.Helper()
	c := &Cluster{Postgres: pgtest.Start(t), NATS: StartNATS(t)}
	for range size {
		n := &Node{t: t, ToNATS: testbed.NewProxy(t, c.NATS.Addr().String()), ToPostgres: testbed.NewProxy(t, c.Postgres.Addr)}
		database := strings.Replace(c.Postgres.URL, c.Postgres.Addr, n.ToPostgres.Addr, 1)
		n.Server = testbed.StartOn(t, database, append([]string{"--nats", "nats://" + n.ToNATS.Addr}, flags...)...)
		n.Site = testbed.Visit(t, n.URL)
		c.Nodes = append(c.Nodes, n)
	}
	for _, n := range c.Nodes {
		n.AwaitNodes(size)
	}
	return c
}

// StartNATS runs a server on loopback until the test ends.
func StartNATS(t testing.TB) *server.Server {
	t.Helper()
	nats, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true})
	if err != nil {
		t.Fatal(err)
	}
	nats.Start()
	t.Cleanup(nats.Shutdown)
	if !nats.ReadyForConnections(testbed.Timeout) {
		t.Fatal("NATS did not start")
	}
	return nats
}

// AwaitNodes waits until the node counts so many with a lease, itself among them,
// or for 0 until it has none.
func (n *Node) AwaitNodes(count int) {
	n.t.Helper()
	testbed.Eventually(n.t, fmt.Sprint("the node counts ", count), func() bool { return n.Site.Metric("tictactoe_cluster_nodes") == float64(count) })
}

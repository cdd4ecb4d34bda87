package faulttest

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
)

var faults = flag.Int("faults", 5, "how many faults to put a cluster through")

func TestNothingSeenIsLostInACluster(t *testing.T) {
	cluster := clustertest.Start(t, 3)
	// Faults last from a moment to well past a lease.
	linger := func(random *rand.Rand) { time.Sleep(upTo(random, 7*time.Second)) }
	ofANode := func(do func(*clustertest.Node) (mend func())) fault {
		return func(random *rand.Rand) {
			mend := do(pick(random, cluster.Nodes))
			linger(random)
			mend()
		}
	}
	tr := trial{urls: urlsOf(cluster), rounds: *faults, seed: *seed, faults: []fault{
		ofANode(func(n *clustertest.Node) func() { n.Kill(); return n.Restart }),
		ofANode(func(n *clustertest.Node) func() { return n.Pause() }),
		ofANode(func(n *clustertest.Node) func() { n.ToNATS.Offline(); return n.ToNATS.Online }),
		func(random *rand.Rand) {
			cluster.Postgres.Stop()
			linger(random)
			cluster.Postgres.Resume()
		},
		func(random *rand.Rand) {
			n := pick(random, cluster.Nodes)
			n.Terminate()
			n.Restart()
		},
	}}
	tr.run(t).fail(t)
}

func urlsOf(cluster *clustertest.Cluster) (urls []string) {
	for _, n := range cluster.Nodes {
		urls = append(urls, n.URL)
	}
	return urls
}

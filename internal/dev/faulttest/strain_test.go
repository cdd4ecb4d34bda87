package faulttest

import (
	"flag"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
)

var strains = flag.Int("strains", 0, "how often to starve a cluster's nodes or slow its database, for 10 s each")

func TestNoGameIsTakenFromANodeUnderStrain(t *testing.T) {
	if *strains == 0 {
		t.Skip("needs -strains, and a machine that adds no long stalls of its own")
	}
	const lasting = 10 * time.Second
	cluster := clustertest.Start(t, 3)
	// starve lets a node run for a fifth of the time.
	starve := func(n *clustertest.Node, longestStall time.Duration, random *rand.Rand) {
		for began := time.Now(); time.Since(began) < lasting; {
			stall, wake := longestStall/2+upTo(random, longestStall/2), n.Pause()
			time.Sleep(stall)
			wake()
			time.Sleep(stall / 4)
		}
	}
	delayDatabase := func(each time.Duration) {
		for _, n := range cluster.Nodes {
			n.ToPostgres.Delay(each)
		}
	}
	tr := trial{urls: urlsOf(cluster), rounds: *strains, seed: *seed, faults: []fault{
		func(random *rand.Rand) { starve(pick(random, cluster.Nodes), 2500*time.Millisecond, random) },
		func(*rand.Rand) {
			delayDatabase(150 * time.Millisecond)
			time.Sleep(lasting)
			delayDatabase(0)
		},
		func(random *rand.Rand) {
			delayDatabase(25 * time.Millisecond)
			var starving sync.WaitGroup
			for _, n := range cluster.Nodes {
				own := rand.New(rand.NewPCG(random.Uint64(), 0))
				starving.Go(func() { starve(n, time.Second, own) })
			}
			starving.Wait()
			delayDatabase(0)
		},
	}}
	tr.run(t).fail(t)
	for i, n := range cluster.Nodes {
		leases, takeovers := strings.Count(n.Output(), "this node has a lease"), n.Site.Metric("tictactoe_cluster_takeovers_total")
		if leases != 1 || takeovers > 0 {
			t.Errorf("node %d has had %d leases, and has taken over %v games", i, leases, takeovers)
		}
	}
}

package cluster_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
)

// endlessLeases lets no lease lapse, so that a test need not race one.
const endlessLeases = `CREATE FUNCTION endless() RETURNS trigger AS $$ BEGIN NEW.lease_until = clock_timestamp() + interval '1 hour'; RETURN NEW; END $$ LANGUAGE plpgsql;
	CREATE TRIGGER endless BEFORE INSERT OR UPDATE ON nodes FOR EACH ROW EXECUTE FUNCTION endless();
	UPDATE nodes SET reach = reach`

var ownID = regexp.MustCompile(`this node has a lease.*?node\W+(\w+)`)

func startWithEndlessLeases(t *testing.T, size int) *clustertest.Cluster {
	cluster := clustertest.Start(t, size)
	if err := pgtest.Execute(cluster.Postgres.URL, endlessLeases); err != nil {
		t.Fatal(err)
	}
	return cluster
}

func nodeID(n *clustertest.Node) string { return ownID.FindStringSubmatch(n.Output())[1] }

// revocations reads every node's log, since any live node may be the first to revoke a lease.
func revocations(cluster *clustertest.Cluster, of *clustertest.Node) (count int) {
	line := regexp.MustCompile(`revoked the lease.*` + nodeID(of))
	for _, n := range cluster.Nodes {
		count += len(line.FindAllString(n.Output(), -1))
	}
	return count
}

func hasLease(cluster *clustertest.Cluster, n *clustertest.Node) bool {
	return pgtest.Execute(cluster.Postgres.URL, fmt.Sprintf(`DO $$ BEGIN ASSERT EXISTS (SELECT FROM nodes WHERE id = '%s'); END $$`, nodeID(n))) == nil
}

func TestAKilledNodesGamesDoNotWaitForItsLease(t *testing.T) {
	t.Parallel()
	nodes := startWithEndlessLeases(t, 3).Nodes
	b := newTable(t, nodes, "")
	b.play(3)
	nodes[0].Kill()
	b.play(1)
	b.shownTo(b.o, b.spectator)
	testbed.Eventually(t, "one takeover is counted", func() bool {
		const takeovers = "tictactoe_cluster_takeovers_total"
		return nodes[1].Site.Metric(takeovers)+nodes[2].Site.Metric(takeovers) == 1
	})
}

func TestAStalledNodeKeepsItsLeaseWhileItHasAnyConnection(t *testing.T) {
	t.Parallel()
	cluster := startWithEndlessLeases(t, 5)
	onlyNATS, onlyPostgres, killed := cluster.Nodes[1], cluster.Nodes[2], cluster.Nodes[3:]
	onlyNATS.Pause()
	onlyNATS.ToPostgres.Offline()
	onlyPostgres.Pause()
	onlyPostgres.ToNATS.Offline()
	// By the second verdict, the stalled nodes have been silent for longer than a dead one needs.
	for _, n := range killed {
		n.Kill()
		testbed.Eventually(t, "a dead node's lease is revoked", func() bool { return revocations(cluster, n) > 0 })
		want(t, "a dead node's lease", hasLease(cluster, n), false)
	}
	want(t, "the lease of the node that NATS knows", hasLease(cluster, onlyNATS), true)
	want(t, "the lease of the node that PostgreSQL knows", hasLease(cluster, onlyPostgres), true)
	var logged []int
	for _, n := range cluster.Nodes {
		logged = append(logged, revocations(cluster, n))
	}
	want(t, "the revocations of each node's lease", logged, []int{0, 0, 0, 1, 1})
}

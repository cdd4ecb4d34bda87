package cluster_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
)

func TestAReleaseDoesNotMigrateUnderRunningNodes(t *testing.T) {
	t.Parallel()
	database, nats := pgtest.Start(t).URL, "--nats="+clustertest.StartNATS(t).ClientURL()
	old, err := os.ReadFile("../store/testdata/format1/postgres.sql")
	if err != nil {
		t.Fatal(err)
	}
	const renew = `INSERT INTO nodes (id, lease_until) VALUES ('old', now() + interval '1 hour')` // as format 1 does
	for _, text := range []string{string(old), renew} {
		if err := pgtest.Execute(database, text); err != nil {
			t.Fatal(err)
		}
	}
	output, err := exec.CommandContext(t.Context(), testbed.Binary(t), "serve", "--addr=127.0.0.1:0", "--db="+database, nats).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "stop them all first") {
		t.Errorf("it ended with %v: %s", err, output)
	}
	if err := pgtest.Execute(database, `DO $$ BEGIN ASSERT (SELECT max(version_id) FROM goose_db_version) = 1; END $$; DELETE FROM nodes`); err != nil {
		t.Fatal(err)
	}

	testbed.StartOn(t, database, nats)
	if pgtest.Execute(database, renew) == nil {
		t.Error("an older node got a lease after the migration")
	}
}

func TestAServerThatFindsALaterFormatDrains(t *testing.T) {
	t.Parallel()
	const migrate = `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`
	cluster := clustertest.Start(t, 1)
	node, loneDatabase := cluster.Nodes[0], cluster.Postgres.NewDatabase()
	client := node.Site.Connect(anonymous)
	if err := pgtest.Execute(cluster.Postgres.URL, migrate); err != nil {
		t.Fatal(err)
	}
	want(t, "the close code", websocket.CloseStatus(client.AwaitEnd()), websocket.StatusServiceRestart)
	want(t, "the node's exit code", node.AwaitExit(), 1)
	want(t, "it says why", strings.Contains(node.Output(), "a newer tictactoe wrote it"), true)

	// A lone server's lock keeps other releases out, except while it is disconnected.
	lone := testbed.StartOn(t, loneDatabase)
	client = testbed.Visit(t, lone.URL).Connect(testbed.Visit(t, lone.URL).Person("North"))
	if err := pgtest.Execute(loneDatabase, migrate+`; SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory'`); err != nil {
		t.Fatal(err)
	}
	client.Write(`{"type":"create"}`)
	_ = client.Socket.Write(t.Context(), websocket.MessageText, []byte(`{"type":"create"}`)) // the first may meet the dead connection
	want(t, "the lone server's exit code", lone.AwaitExit(), 1)
}

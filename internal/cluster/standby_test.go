package cluster_test

import (
	"net/http"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/protocol"
)

const cancelWaits = `DO $$ BEGIN ASSERT (SELECT count(pg_cancel_backend(pid)) FROM pg_stat_activity WHERE wait_event = 'SyncRep') > 0; END $$`

func TestNoMoveIsShownThatASynchronousStandbyLacks(t *testing.T) {
	t.Parallel()
	for name, interrupt := range map[string]func(*testing.T, *pgtest.Server){
		"the commit times out": func(*testing.T, *pgtest.Server) {},
		"an operator cancels its wait": func(t *testing.T, primary *pgtest.Server) {
			testbed.Eventually(t, "a commit waits", func() bool { return pgtest.Execute(primary.URL, cancelWaits) == nil })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			primary := pgtest.Start(t)
			standby := primary.StartStandby()
			site := testbed.Visit(t, testbed.StartOn(t, primary.URL).URL)
			x, o, game := site.Pair("")
			x.Move(game, 0, 0)
			o.Await(game, 3)

			standby.Stop()
			answer := o.Begin("move", game, o.At(game, 1, 1))
			interrupt(t, primary)
			if refusal, refused := answer().(*protocol.Error); !refused || refusal.Code != protocol.Unavailable {
				t.Fatalf("the move got %+v", answer())
			}
			testbed.Eventually(t, "the row can be read", func() bool {
				return pgtest.Execute(primary.URL, `DO $$ BEGIN ASSERT (SELECT seq FROM games) = 4; END $$`) == nil
			})
			want(t, "the status of a read", site.Request(http.MethodGet, "/v1/games/"+game, "").Status, http.StatusServiceUnavailable)
			want(t, "readiness", site.Request(http.MethodGet, "/readyz", "").Status, http.StatusServiceUnavailable)
			want(t, "the moves that were shown", len(x.Await(game, 3).Moves), 1)

			standby.Resume()
			want(t, "the moves once the standby has them", len(x.Await(game, 4).Moves), 2)
			primary.Stop()
			if err := pgtest.Execute(standby.URL, `SELECT pg_promote()`); err != nil {
				t.Fatal(err)
			}
			want(t, "the moves after a failover", len(testbed.Visit(t, testbed.StartOn(t, standby.URL).URL).Stored(game).Moves), 2)
		})
	}
}

func TestAnIdleServerIsNotReadyWithoutItsStandby(t *testing.T) {
	t.Parallel()
	primary := pgtest.Start(t)
	standby := primary.StartStandby()
	server := &clustertest.Node{Site: testbed.Visit(t, testbed.StartOn(t, primary.URL).URL)}
	awaitReadiness(t, server, true)
	standby.Stop()
	awaitReadiness(t, server, false)
	standby.Resume()
	awaitReadiness(t, server, true)
}

func TestAnotherNodeShowsNothingThatTheStandbyLacks(t *testing.T) {
	t.Parallel()
	cluster := clustertest.Start(t, 2)
	standby := cluster.Postgres.StartStandby()
	x, _, game := cluster.Nodes[0].Site.Pair("")
	standby.Stop()
	x.Refused(protocol.Unavailable, "move", game, x.At(game, 0, 0))
	want(t, "the status of a read", cluster.Nodes[1].Site.Request(http.MethodGet, "/v1/games/"+game, "").Status, http.StatusServiceUnavailable)
}

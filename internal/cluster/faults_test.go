package cluster_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestAKilledNodesGamesBotsAndTournamentGoOn(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 3).Nodes
	b := newTable(t, nodes, `,"clock":{"initialMs":600000,"incrementMs":0}`)
	b.play(4)
	betweenBots := insist(t, b.x, "create", "", `"key":"b","X":"bot:random","O":"bot:random","paceMs":300,`+longGame)
	id := nodes[0].Site.StartTournament(b.x.Identity, `"entrants":["easy","random"],"games":16,"paceMs":100,"concurrency":2`).ID
	awaitTournament(t, nodes[1], id, func(r tournament.Report) bool { return r.Games > 0 })
	b.play(2)
	before := testbed.Nth[*protocol.Turn](b.spectator, 5).TimeLeftMs

	nodes[0].Kill()
	seq := nodes[1].Site.Stored(betweenBots).Seq
	after := b.spectator.AwaitState(b.game, "the takeover", func(s *protocol.State) bool { return s.GraceMs > 0 })
	want(t, "the clocks", after.TimeLeftMs, before)
	b.o.AwaitPresence(b.game, false, true, 1)
	b.moveX(nodes[2])
	b.play(4)
	b.shownTo(b.x, b.o, b.spectator)

	testbed.Eventually(t, "the bots play on unasked", func() bool { return nodes[1].Site.Stored(betweenBots).Seq > seq+1 })
	report := awaitTournament(t, nodes[2], id, finished)
	want(t, "the tournament's games", len(nodes[2].Site.TournamentGames(report)), 16)
	want(t, "forfeits", report.Standings[0].Forfeits+report.Standings[1].Forfeits, 0)
}

func TestARollingRestartHandsGamesOver(t *testing.T) {
	t.Parallel()
	cluster := clustertest.Start(t, 3)
	nodes := cluster.Nodes
	b := newTable(t, nodes, "")
	for i, c := range []**testbed.Client{&b.x, &b.o, &b.spectator} {
		b.play(2)
		want(t, "the exit code", nodes[i].Terminate(), 0)
		want(t, "the close code", websocket.CloseStatus((*c).AwaitEnd()), websocket.StatusServiceRestart)
		// Nobody has to wait for a lease to lapse.
		if err := pgtest.Execute(cluster.Postgres.URL, `DO $$ BEGIN ASSERT (SELECT count(*) FROM nodes) = 2; END $$`); err != nil {
			t.Error(err)
		}
		*c = nodes[(i+1)%3].Site.Connect((*c).Identity)
		insist(t, *c, "watch", b.game, "")
		nodes[i].Restart()
		if i < 2 {
			*c = nodes[i].Site.Connect((*c).Identity)
			insist(t, *c, "watch", b.game, "")
		}
	}
	b.play(2)
	b.shownTo(b.x, b.o, b.spectator)
}

func TestANodeThatWakesFromAPauseCommitsNothingAndShowsNothingOld(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 3).Nodes
	b := newTable(t, nodes, "")
	b.play(2)
	left, idle := b.x, nodes[0].Site.Connect(anonymous)
	b.shownTo(left)

	wake := nodes[0].Pause()
	late := left.Begin("move", b.game, left.At(b.game, 9, 9))
	b.moveX(nodes[1])
	b.play(4)
	idle.Begin("watch", b.game, "")
	wake()

	if refusal, refused := late().(*protocol.Error); !refused || refusal.Code != protocol.Unavailable && refusal.Code != protocol.Stale {
		t.Errorf("the late move got %+v", late())
	}
	insist(t, idle, "watch", b.game, "")
	want(t, "the moves in the first state after waking", len(testbed.Nth[*protocol.State](idle, 0).Moves), b.moves)
	b.shownTo(left)
	b.x = left
	b.play(2)
	want(t, "the game", b.shownTo(b.o, left, idle), nodes[2].Site.Stored(b.game))
}

// hangOnce has the next renewal of one node's lease wait until it is cancelled.
const hangOnce = `CREATE SEQUENCE renewals;
	CREATE FUNCTION hang() RETURNS trigger AS $$ BEGIN IF nextval('renewals') = 1 THEN PERFORM pg_sleep(3600); END IF; RETURN NEW; END $$ LANGUAGE plpgsql;
	CREATE TRIGGER hang BEFORE INSERT ON nodes FOR EACH ROW WHEN (NEW.id = '%s') EXECUTE FUNCTION hang()`

func TestANodeThatIsPausedInMidRenewalKeepsItsClients(t *testing.T) {
	t.Parallel()
	cluster := clustertest.Start(t, 3)
	nodes := cluster.Nodes
	b := newTable(t, nodes, "")
	if err := pgtest.Execute(cluster.Postgres.URL, fmt.Sprintf(hangOnce, nodeID(nodes[0]))); err != nil {
		t.Fatal(err)
	}
	testbed.Eventually(t, "the renewal hangs", func() bool {
		return pgtest.Execute(cluster.Postgres.URL, `DO $$ BEGIN ASSERT (SELECT is_called FROM renewals); END $$`) == nil
	})
	wake := nodes[0].Pause()
	nodes[1].AwaitNodes(2)
	wake()
	nodes[1].AwaitNodes(3)
	b.play(2)
	b.shownTo(b.x, b.o, b.spectator)
}

func TestANodeThatIsCutOffGivesUpItsGamesAndItsClients(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 3).Nodes
	nats, postgres := nodes[0].ToNATS, nodes[0].ToPostgres
	for _, cuts := range [][]*testbed.Proxy{{nats}, {postgres}, {nats, postgres}} {
		b := newTable(t, nodes, "")
		b.play(2)
		for _, cut := range cuts {
			cut.Offline()
		}
		want(t, "the close code", websocket.CloseStatus(b.x.AwaitEnd()), websocket.StatusTryAgainLater)
		nodes[0].AwaitNodes(0)
		awaitReadiness(t, nodes[0], false)
		_, status := nodes[0].Site.Socket()
		want(t, "the status of a new socket", status, http.StatusServiceUnavailable)
		b.moveX(nodes[2])
		b.play(2)

		for _, cut := range cuts {
			cut.Online()
		}
		awaitReadiness(t, nodes[0], true)
		b.moveX(nodes[0])
		b.play(2)
		b.shownTo(b.x, b.o, b.spectator)
	}
}

func TestAPlayerWhoseNodeIsLostPaysNoTime(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 3).Nodes
	b := newTable(t, nodes, `,"clock":{"initialMs":600000}`)
	b.play(3)
	nodes[1].Kill()
	after := b.x.AwaitState(b.game, "the clock is set back", func(s *protocol.State) bool { return s.GraceMs > 0 })
	want(t, "O's clock", after.TimeLeftMs.O, 600_000)
}

func TestOfNodesThatNATSDoesNotJoinOnlyTheLargerGroupServes(t *testing.T) {
	t.Parallel()
	cluster := clustertest.Start(t, 2)
	north := cluster.Nodes[0].Site.Person("North") // beforehand, since the node apart serves only briefly
	apart := &clustertest.Node{Server: testbed.StartOn(t, cluster.Postgres.URL, "--nats="+clustertest.StartNATS(t).ClientURL())}
	apart.Site = testbed.Visit(t, apart.URL)
	x := apart.Site.Connect(north)
	game := x.Create("")

	want(t, "the close code", websocket.CloseStatus(x.AwaitEnd()), websocket.StatusTryAgainLater)
	awaitReadiness(t, apart, false)
	testbed.Eventually(t, "the log says why", func() bool { return strings.Contains(apart.Output(), "check the routes") })
	for _, n := range cluster.Nodes {
		n.AwaitNodes(2)
		insist(t, n.Site.Connect(x.Identity), "join", game, "")
	}

	for _, n := range cluster.Nodes {
		n.Terminate()
	}
	awaitReadiness(t, apart, true)
}

func TestMessagesThatNATSLosesAreMadeUpFor(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 3).Nodes
	b := newTable(t, nodes, "")
	b.play(2)
	b.shownTo(b.spectator)
	nodes[2].ToNATS.DropReplies()
	b.play(2)
	nodes[2].ToNATS.Cut()
	b.shownTo(b.spectator)
	if nodes[2].Site.Metric("tictactoe_cluster_links_lost_total") == 0 {
		t.Error("no link was lost")
	}
	b.play(2)
	b.shownTo(b.spectator)
}

func TestWhilePostgreSQLOrNATSIsAwayNothingIsLost(t *testing.T) {
	t.Parallel()
	cluster := clustertest.Start(t, 3)
	nodes := cluster.Nodes
	everyNATS := func(do func(*testbed.Proxy)) func() {
		return func() {
			for _, n := range nodes {
				do(n.ToNATS)
			}
		}
	}
	b := newTable(t, nodes, "")
	for _, outage := range []struct{ begin, end func() }{
		{cluster.Postgres.Stop, cluster.Postgres.Resume},
		{everyNATS((*testbed.Proxy).Offline), everyNATS((*testbed.Proxy).Online)},
	} {
		b.play(3)
		mover, move := b.next()
		outage.begin()
		for _, n := range nodes {
			n.AwaitNodes(0)
			awaitReadiness(t, n, false)
		}
		mover.Refused(protocol.Unavailable, "move", b.game, move)
		outage.end()
		b.play(2)
		b.shownTo(b.x, b.o, b.spectator)
	}
}

func TestWhatHappensDuringABriefCutIsMadeUpFor(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 3).Nodes
	b := newTable(t, nodes, "")
	insist(t, b.x, "resign", b.game, "")
	insist(t, b.o, "offer", b.game, `"what":"rematch","seq":3`)

	nodes[1].ToNATS.Offline()
	b.o.Refused(protocol.Unavailable, "create", "", `"O":"bot:elsewhere"`)
	insist(t, b.x, "accept", b.game, `"what":"rematch"`)
	rematch := nodes[0].Site.Stored(b.game).Rematch
	nodes[1].ToNATS.Online()
	b.o.Await(rematch, 1)

	bot := nodes[2].Site.Connect(nodes[2].Site.Bot("far"))
	near := nodes[0].Site.Connect(bot.Identity)
	nodes[0].ToNATS.Offline()
	b.x.Begin("create", "", `"O":"bot:far"`)()
	nodes[0].ToNATS.Online()
	want(t, "the challenge", testbed.Nth[*protocol.Challenge](bot, 0), testbed.Nth[*protocol.Challenge](near, 0))
}

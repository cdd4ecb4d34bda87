package cluster_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestEverythingWorksAcrossNodes(t *testing.T) {
	t.Parallel()
	cluster := clustertest.Start(t, 3)
	for name, test := range map[string]func(*testing.T, *clustertest.Cluster){
		"a game":     testAGame,
		"a crowd":    testACrowdIsSentEachMoveOnce,
		"seeks":      testSeeks,
		"the lobby":  testTheLobbyShowsEveryNode,
		"bots":       testBotsAndTournaments,
		"a bad game": testAGameThatDoesNotExist,
	} {
		t.Run(name, func(t *testing.T) {
			for _, n := range cluster.Nodes {
				n.Site = testbed.Visit(t, n.URL)
			}
			test(t, cluster)
		})
	}
	for _, n := range cluster.Nodes {
		site := testbed.Visit(t, n.URL)
		testbed.Eventually(t, "no room is left", func() bool { return site.Metric("tictactoe_rooms") == 0 })
	}
}

func testAGame(t *testing.T, c *clustertest.Cluster) {
	b := newTable(t, c.Nodes, `,"public":true`)
	b.play(3)
	b.x.AwaitPresence(b.game, true, true, 1)
	b.spectator.AwaitPresence(b.game, true, true, 1)
	want(t, "the spectator's picture", b.shownTo(b.spectator), c.Nodes[1].Site.Stored(b.game))
	b.o.Refused(protocol.CellTaken, "move", b.game, `"seq":5,"x":0,"y":0`)
	if live := c.Nodes[2].Site.Request(http.MethodGet, "/v1/games", "").Body; !strings.Contains(live, b.game) {
		t.Errorf("the live list is %s", live)
	}

	insist(t, b.o, "chat", b.game, `"text":"hello"`)
	want(t, "what X hears", testbed.Nth[*protocol.ChatLine](b.x, 0).Text, "hello")
	want(t, "what O hears", testbed.Nth[*protocol.ChatLine](b.o, 0).Text, "hello")
	insist(t, b.o, "watch", b.game, "")
	want(t, "what O is told again", testbed.Nth[*protocol.ChatHistory](b.o, 0).Lines[0].Text, "hello")
	c.Nodes[2].Site.Request(http.MethodPatch, "/v1/me", `{"name":"East"}`, b.o.Header())
	b.spectator.AwaitState(b.game, "the new name", func(s *protocol.State) bool { return s.Players.O.Name == "East" })
	want(t, "what the spectator hears", len(testbed.All[*protocol.ChatLine](b.spectator)), 0)

	insist(t, b.o, "resign", b.game, "")
	insist(t, b.x, "offer", b.game, `"what":"rematch","seq":`+fmt.Sprint(b.x.Await(b.game, 6).Seq))
	insist(t, b.o, "accept", b.game, `"what":"rematch"`)
	b.game = b.spectator.AwaitState(b.game, "the rematch", func(s *protocol.State) bool { return s.Rematch != "" }).Rematch
	b.x, b.o, b.moves = b.o, b.x, 0
	b.play(2)
	b.shownTo(b.x, b.o, b.spectator)
	b.x.Close()
	b.spectator.AwaitPresence(b.game, false, true, 1)
}

func testACrowdIsSentEachMoveOnce(t *testing.T, c *clustertest.Cluster) {
	b := newTable(t, c.Nodes, "")
	crowd := []*testbed.Client{b.spectator}
	for range 20 {
		crowd = append(crowd, c.Nodes[2].Site.Connect(anonymous))
		insist(t, crowd[len(crowd)-1], "watch", b.game, "")
	}
	tap, err := nats.Connect(c.NATS.ClientURL())
	if err != nil {
		t.Fatal(err)
	}
	defer tap.Close()
	traffic := make(chan *nats.Msg, 10_000)
	if _, err := tap.ChanSubscribe(">", traffic); err != nil || tap.Flush() != nil {
		t.Fatal(err)
	}

	b.play(10)
	b.shownTo(append(crowd, b.o)...)
	_ = tap.Flush()
	turns := 0
	for range len(traffic) {
		turns += strings.Count(string((<-traffic).Data), `"type":"turn"`)
	}
	if turns == 0 || turns > 2*10 {
		t.Errorf("ten moves crossed to two nodes as %d turns", turns)
	}
}

func testAGameThatDoesNotExist(_ *testing.T, c *clustertest.Cluster) {
	visitor := c.Nodes[0].Site.Connect(anonymous)
	visitor.Refused(protocol.NotFound, "watch", "nothing", "")
	visitor.Refused(protocol.NotFound, "watch", "", `"game":"a\u0000b"`)
}

func testSeeks(t *testing.T, c *clustertest.Cluster) {
	withdrawn := c.Nodes[0].Site.Connect(c.Nodes[0].Site.Person("Gone"))
	insist(t, withdrawn, "seek", "", `"width":4`)
	insist(t, withdrawn, "unseek", "", "")

	var seekers []*testbed.Client
	for i := range 12 {
		site := c.Nodes[i%3].Site
		seekers = append(seekers, site.Connect(site.Person(fmt.Sprint("Seeker ", i))))
	}
	for i, seeker := range seekers { // at once, and with each board wanted on two nodes
		seeker.Begin("seek", "", fmt.Sprint(`"width":`, 4+i/2))
	}
	for two := range slices.Chunk(seekers, 2) {
		one, other := testbed.Nth[*protocol.State](two[0], 0), testbed.Nth[*protocol.State](two[1], 0)
		if one.Game != other.Game || !one.Matched {
			t.Errorf("they were given %+v and %+v", one, other)
		}
		insist(t, two[0], "resign", one.Game, "")
	}
	want(t, "games of one who withdrew", len(testbed.All[*protocol.State](withdrawn)), 0)
}

// runBot plays medium on a socket until the test ends.
func runBot(t *testing.T, n *clustertest.Node, name string) {
	conn, err := protocol.Dial(t.Context(), n.URL, protocol.DialOptions{Token: n.Site.Bot(name).Token})
	if err != nil {
		t.Fatal(err)
	}
	strategy, _ := bots.House("medium", bots.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	playing.Go(func() { _ = bots.Play(ctx, conn, strategy) })
	t.Cleanup(func() {
		cancel()
		playing.Wait()
		_ = conn.Close()
	})
}

func awaitTournament(t *testing.T, n *clustertest.Node, id string, holds func(tournament.Report) bool) (report tournament.Report) {
	t.Helper()
	testbed.Eventually(t, "the tournament has got on", func() bool { report = n.Site.Tournament(id); return holds(report) })
	return report
}

func finished(r tournament.Report) bool { return r.Status == tournament.Finished }

func testBotsAndTournaments(t *testing.T, c *clustertest.Cluster) {
	runBot(t, c.Nodes[1], "mine")
	site := c.Nodes[0].Site
	testbed.Eventually(t, "the bot is listed", func() bool { return strings.Contains(site.Request(http.MethodGet, "/v1/bots", "").Body, "mine") })
	person := site.Connect(site.Person("North"))
	game := insist(t, person, "create", "", `"key":"k","X":"bot:mine","O":"me"`)
	person.AwaitState(game, "the bot's move", func(s *protocol.State) bool { return len(s.Moves) == 1 })
	insist(t, person, "resign", game, "")

	id := site.StartTournament(person.Identity, `"entrants":["mine","random"],"games":20,"paceMs":40,"concurrency":2`).ID
	awaitTournament(t, c.Nodes[2], id, func(r tournament.Report) bool { return r.Games > 0 })
	for i, action := range []string{"stop", "resume"} {
		answer := c.Nodes[1+i].Site.Request(http.MethodPost, "/v1/tournaments/"+id+"/"+action, "", person.Header())
		if answer.Status != http.StatusOK || action == "stop" && strings.Contains(answer.Body, "RUNNING") {
			t.Fatalf("%s gave %+v", action, answer)
		}
	}
	report := awaitTournament(t, c.Nodes[0], id, finished)
	want(t, "games", len(site.TournamentGames(report)), 20)
	want(t, "forfeits", report.Standings[0].Forfeits+report.Standings[1].Forfeits, 0)
}

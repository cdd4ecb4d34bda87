package cluster_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestTheLadderOutlivesItsNodeAndCountsEachGameOnce(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 2, "--ladder-board", "3x3-3").Nodes
	first, site := nodes[0], nodes[1].Site
	strategy, _ := bots.House("easy", bots.Options{Seed: 1})
	awaitMoreGames := func(version string) {
		before := site.Ladder()[version].Games
		testbed.Eventually(t, version+" plays", func() bool { return site.Ladder()[version].Games >= before+4 })
	}

	leave := first.Site.JoinLadder(site.Bot("near"), protocol.Ladder{Version: "1"}, strategy)
	awaitMoreGames("near/1") // so the first node runs the ladder
	farLeaves := site.JoinLadder(site.Bot("far"), protocol.Ladder{Version: "1"}, strategy)
	awaitMoreGames("far/1")
	testbed.Eventually(t, "a guest of the other node is shown as connected", func() bool { return site.Ladder()["near/1"].Connected })

	first.Kill()
	leave()
	lateLeaves := site.JoinLadder(site.Bot("late"), protocol.Ladder{Version: "1"}, strategy)
	awaitMoreGames("late/1")
	farLeaves()
	lateLeaves()
	testbed.Eventually(t, "the ladder counts each stored game once", func() bool {
		counted, stored, inPlay := site.LadderTotals()
		if counted > stored {
			t.Fatalf("%d games are counted, of %d", counted, stored)
		}
		return stored-counted <= inPlay // a game that a bot has left holds up the other of its pair
	})
}

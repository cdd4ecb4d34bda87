package browsertest

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestTheLadderFillsByItselfAndFitsAPhone(t *testing.T) {
	t.Parallel()
	server, north := testbed.Start(t, "--ladder-board", "3x3-3"), newPerson(t, "North")
	north.usePhone()
	north.visit(server.URL + "/ladder")
	north.sees(".empty", "No bot has joined")

	site, name := testbed.Visit(t, server.URL), strings.Repeat("w", 32)
	bot := site.Bot(name)
	strategy, _ := bots.House("easy", bots.Options{Seed: 1})
	for _, version := range []string{name, "v2"} {
		site.JoinLadder(bot, protocol.Ladder{Version: version}, strategy)
		testbed.Eventually(t, version+" is rated", func() bool { return site.Ladder()[name+"/"+version].Rating != nil })
	}
	north.sees(".ladder", "earlier version")
	audit("the ladder", north)
	await(north, scrollsSideways, false)

	north.visit(server.URL + "/ladder/" + bot.Player.ID)
	north.sees("#games-title", "Last games of v2")
	audit("a bot on the ladder", north)
	await(north, scrollsSideways, false)
}

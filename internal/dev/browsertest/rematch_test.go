package browsertest

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestARematchLeavesASpectatorInTheReplayAndBackReturns(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	x, o, game := site.Pair(`"opening":[[0,0],[0,1],[1,0],[1,1]]`)
	x.Move(game, 2, 0)
	student, follower := newPerson(t, "Student"), newPerson(t, "Follower")
	student.usePhone()
	student.openGame(server.URL + "/g/" + game)
	follower.openGame(student.url())
	student.use("toStart")
	student.sees("#detail", "Before the first move")

	x.Do("offer", game, `"seq":3,"what":"rematch"`)
	o.Do("accept", game, `"what":"rematch"`)
	follower.seesHeadline("South to move")
	student.sees("#rematch-link", "Go to the rematch")
	follower.sees("#watching", "1 watching")
	student.use("forward")
	student.sees("#detail", "Move 1 of 5")
	await(student, "location.pathname", "/g/"+game)

	follower.goBack()
	follower.seesHeadline("North wins")
	follower.sees("#rematch-link", "Go to the rematch")
}

package browsertest

import (
	"os/exec"
	"path"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestAServerWithoutChatHidesItAndABannedPlayerIsTold(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t, "--no-chat")
	north := newPerson(t, "North")
	north.tolerate("403")
	link := north.invite(server.URL)
	site := testbed.Visit(t, server.URL)
	site.Connect(site.Person("South")).Do("join", path.Base(link), "")
	north.seesHeadline("Your turn")
	await(north, `["chat", "more"].map((action) => document.querySelector("[data-action=" + action + "]").checkVisibility()).join()`, "false,true")

	player := site.Stored(path.Base(link)).Players.X.ID
	if output, err := exec.Command(testbed.Binary(t), "admin", "ban", "--db", server.DB, player).CombinedOutput(); err != nil {
		t.Fatal(string(output), err)
	}
	north.sees(".problem", "You are banned")
}

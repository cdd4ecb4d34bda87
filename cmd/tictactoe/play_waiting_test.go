package main

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestAnOpponentWhoJoinsAndLeavesAtOnceIsSeenToBeAway(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	guest := site.Connect(site.Person("South"))
	host := begin(t, homeAt(t.TempDir()), "play", server.URL, "--name=North")
	game := gameOf(host.expect(invitation))
	for _, command := range []string{"join", "resign", "leave"} {
		guest.Do(command, game, "")
	}

	host.answer("South is away.\nPlay again?", "yes")
	host.answer(`They are away. Enter "no" to leave, or "withdraw".`, "no")
	host.exitsCleanly()
}

func TestAnOpponentWhoStaysIsNeverCalledAway(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	guest := site.Connect(site.Person("South"))
	host := begin(t, homeAt(t.TempDir()), "play", server.URL, "--name=North")
	game := gameOf(host.expect(invitation))
	guest.Do("join", game, "")
	guest.AwaitPresence(game, true, true, 0)
	host.answer("your move:", "1 1")
	host.expect("Waiting for South")
	if strings.Contains(host.output.String(), "away") {
		t.Error("the guest was called away")
	}
}

func TestAScriptGivesUpOnAServerThatIsDown(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	scripts := map[string]*session{"1 1": nil, "1 1\n2 2\n3 3": nil}
	for lines := range scripts {
		scripts[lines] = begin(t, homeAt(t.TempDir()), "play", server.URL, "--name=North", "--o=random")
		scripts[lines].expect("your move:")
	}
	server.Kill()
	for lines, s := range scripts {
		s.answer("The connection was lost", lines)
		s.in.Close()
	}
	for _, s := range scripts {
		s.expect("your move was not sent")
		if err := s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != exitFailed {
			t.Errorf("the terminal ended with %v", err)
		}
	}
}

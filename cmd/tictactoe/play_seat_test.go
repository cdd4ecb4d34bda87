package main

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

const invitation = `\n(http\S+/g/\S+)\n`

// invite starts a game and leaves it waiting. It returns the invitation.
func invite(t *testing.T, home []string, server string, flags ...string) string {
	t.Helper()
	s := begin(t, home, append([]string{"play", server, "--name=North"}, flags...)...)
	defer func() { _ = s.cmd.Process.Kill() }()
	return s.expect(invitation)
}

func gameOf(link string) string {
	return link[strings.LastIndex(link, "/")+1:]
}

func TestTwoFirstRunsAtOnceAreOnePlayer(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t), homeAt(t.TempDir())
	first, second := begin(t, home, "play", server.URL), begin(t, home, "play", server.URL, "--o=random")
	second.expect("What is your name")
	first.answer("What is your name?", "North")
	link := first.expect(invitation)
	second.answer("", "South")
	second.expect(`signed you in as North[^$]*North \(X\), your move:`)
	begin(t, home, "play", link).expect("Waiting for them to join")
}

func TestARunOnTheWrongDatabaseCostsNoSeat(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t), homeAt(t.TempDir())
	databases, links := []string{server.DB, server.DB + ".wrong"}, map[string]string{}
	for _, server.DB = range append(databases, databases...) {
		server.Restart()
		link := invite(t, home, server.URL)
		if before := links[server.DB]; before != "" && link != before {
			t.Errorf("on %s, started %s and did not return to %s", server.DB, link, before)
		}
		links[server.DB] = link
	}
}

func TestEachRequestResumesItsOwnGameOrShowsHowItEnded(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t), homeAt(t.TempDir())
	small, wide := invite(t, home, server.URL), invite(t, home, server.URL, "--width=4")
	if invite(t, home, server.URL) != small || invite(t, home, server.URL, "--width=4") != wide {
		t.Error("a request did not return to its game")
	}

	site := testbed.Visit(t, server.URL)
	south := site.Connect(site.Person("South"))
	south.Do("join", gameOf(small), "")
	south.Do("resign", gameOf(small), "")
	back := begin(t, home, "play", server.URL)
	back.expect("ended while you were away[^$]*South gave up.\nNorth wins\n")
	if back.expect(invitation) == small {
		t.Error("no new game was started")
	}
}

func TestEverySpellingOfAServerIsOnePlayer(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t), homeAt(t.TempDir())
	front := testbed.NewProxy(t, server.Addr)
	server.Kill()
	server = testbed.Start(t, "--addr="+server.Addr, "--public-url="+front.URL)

	link := invite(t, home, server.URL)
	if !strings.HasPrefix(link, front.URL) {
		t.Fatalf("the invitation is %s", link)
	}
	for _, spelling := range []string{link, front.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)} {
		if again := begin(t, home, "play", spelling).expect(invitation); again != link {
			t.Errorf("%s led to %s, not back to %s", spelling, again, link)
		}
	}
}

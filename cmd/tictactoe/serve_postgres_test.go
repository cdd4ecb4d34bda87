package main

import (
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestALoneServerOnPostgreSQLSurvivesAKillAndAnOutage(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	server := testbed.StartOn(t, withPassword(postgres.URL), "--log-level", "debug")
	site := testbed.Visit(t, server.URL)
	awaitReadiness := func(status int) {
		testbed.Eventually(t, "/readyz is "+http.StatusText(status), func() bool { return site.Request("GET", "/readyz", "").Status == status })
	}
	x, o, game := site.Pair("")
	x.Move(game, 0, 0)
	o.Move(game, 0, 1)
	saved := x.Await(game, 4)

	server.Restart()
	x, o = site.Connect(x.Identity), site.Connect(o.Identity)
	x.Do("join", game, "")
	o.Do("join", game, "")
	if shown := x.Await(game, 4); !reflect.DeepEqual(shown, saved) {
		t.Fatalf("shown %+v\nafter %+v", shown, saved)
	}

	postgres.Stop()
	move := x.At(game, 1, 0)
	x.Refused(protocol.Unavailable, "move", game, move)
	x.Refused(protocol.Unavailable, "create", "", "")
	awaitReadiness(http.StatusServiceUnavailable)
	if alive := site.Request("GET", "/healthz", "").Status; alive != http.StatusOK {
		t.Errorf("in the outage, /healthz is %d", alive)
	}

	postgres.Resume()
	awaitReadiness(http.StatusOK)
	x.Do("move", game, move)
	o.Move(game, 1, 1)
	x.Move(game, 2, 0)
	if end := site.Stored(game); end.Status != protocol.Win || len(end.Moves) != 5 {
		t.Errorf("the game is stored as %+v", end)
	}
	if code := server.Terminate(); code != 0 || strings.Contains(server.Output(), "sesame") {
		t.Errorf("the server exited with %d, or logged its password", code)
	}
}

package main

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// withPassword adds one to a URL of pgtest, which takes any.
func withPassword(url string) string {
	return strings.Replace(url, "@", ":sesame@", 1)
}

func TestEverythingWorksAfterAMigration(t *testing.T) {
	t.Parallel()
	url, server := withPassword(pgtest.Start(t).URL), testbed.Start(t)
	file, site := server.DB, testbed.Visit(t, server.URL)
	migrate := func(exitCode int, want string) {
		t.Helper()
		cmd := exec.Command(testbed.Binary(t), "migrate", "--from", file, "--to", url)
		output, _ := cmd.CombinedOutput()
		if text := string(output); cmd.ProcessState.ExitCode() != exitCode || !strings.Contains(text, want) || strings.Contains(text, "sesame") {
			t.Fatalf("exited with %d and printed %q, want %q", cmd.ProcessState.ExitCode(), text, want)
		}
	}

	cookie, _, _ := strings.Cut(site.Request("POST", "/v1/players", `{"name":"West"}`).Header.Get("Set-Cookie"), ";")
	x, o, game := site.Pair("")
	x.Do("seek", "", "")
	o.Do("seek", "", "")
	var rated string
	testbed.Eventually(t, "the seekers are matched", func() bool {
		var me struct{ Games []string }
		site.Get("/v1/me", &me, x.Header())
		rated = me.Games[0]
		return rated != game
	})
	first, second := x, o
	if o.Await(rated, 1).Players.X.ID == o.Player.ID {
		first, second = o, x
	}
	first.Move(rated, 0, 0)
	second.Move(rated, 1, 1)
	o.Do("resign", rated, "")
	var link struct{ Code string }
	if err := json.Unmarshal([]byte(site.Request("POST", "/v1/me/links", "", x.Header()).Body), &link); err != nil {
		t.Fatal(err)
	}
	const endless = `"entrants":["random","easy"],"games":20000,"concurrency":1,"paceMs":10`
	busy := site.StartTournament(x.Identity, endless).ID
	testbed.Eventually(t, "the tournament has results", func() bool { return site.Tournament(busy).Games > 0 })
	x.Move(game, 0, 0)
	o.Move(game, 1, 1)
	saved, leaders := x.Await(game, 4), site.Request("GET", "/v1/leaderboard", "").Body

	migrate(1, "another tictactoe server is using it")
	server.Kill()
	early := testbed.StartOn(t, url)
	migrate(1, "is using the target")
	early.Terminate()
	migrate(0, " 2 ratings\n")
	migrate(1, "the target already holds")
	server.DB = url
	server.Restart()

	if moved := site.Stored(game); !reflect.DeepEqual(moved, saved) {
		t.Fatalf("moved %+v\nfrom  %+v", moved, saved)
	}
	for path, want := range map[string]string{"/v1/me": "West", "/g/" + rated: rated, "/v1/leaderboard": leaders} {
		if got := site.Request("GET", path, "", "Cookie: "+cookie); got.Status != http.StatusOK || !strings.Contains(got.Body, want) {
			t.Errorf("%s gave %d %s, want %s", path, got.Status, got.Body, want)
		}
	}
	if linked := site.Request("POST", "/v1/players", `{"link":"`+link.Code+`"}`).Body; !strings.Contains(linked, x.Player.ID) || !strings.Contains(leaders, x.Player.ID) {
		t.Errorf("the link gave %s, and the leaders are %s", linked, leaders)
	}
	x = site.Connect(x.Identity)
	x.Do("join", game, "")
	x.Move(game, 0, 2)
	x.Create("")
	site.StartTournament(site.Person("East"), endless)
	before := site.Tournament(busy).Games
	testbed.Eventually(t, "the tournament goes on", func() bool {
		report := site.Tournament(busy)
		return report.Games > before && report.Status == tournament.Running
	})
}

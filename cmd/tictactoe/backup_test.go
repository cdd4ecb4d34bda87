package main

import (
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

func TestAServerIsRestoredFromABackupTakenInMidPlay(t *testing.T) {
	t.Parallel()
	server, file := testbed.Start(t), filepath.Join(t.TempDir(), "copy.db")
	site := testbed.Visit(t, server.URL)
	busy := site.StartTournament(site.Person("East"), `"entrants":["random","easy"],"games":20000`).ID
	x, o, game := site.Pair("")
	x.Move(game, 0, 0)
	o.Move(game, 1, 1)
	saved := x.Await(game, 4)

	backup := func() (string, error) {
		output, err := exec.Command(testbed.Binary(t), "backup", "--db", server.DB, file).CombinedOutput()
		return string(output), err
	}
	if output, err := backup(); err != nil {
		t.Fatal(output, err)
	}
	x.Move(game, 2, 2)
	if output, err := backup(); err == nil || !strings.Contains(output, "exists already") {
		t.Errorf("a second backup gave %s", output)
	}

	server.DB = file
	server.Restart()
	if restored := site.Stored(game); !reflect.DeepEqual(restored, saved) {
		t.Fatalf("restored %+v\nfrom %+v", restored, saved)
	}
	x = site.Connect(x.Identity)
	x.Do("join", game, "")
	x.Move(game, 0, 2)
	before := site.Tournament(busy).Games
	testbed.Eventually(t, "the tournament goes on", func() bool {
		report := site.Tournament(busy)
		return report.Games > before && report.Status == tournament.Running
	})
}

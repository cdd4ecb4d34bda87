package organiser

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/rules"
)

func TestATournamentOnItsOwnServerIsPrintedAndExported(t *testing.T) {
	folder := t.TempDir()
	plan := Plan{
		Entrants: []Entrant{{Name: "random"}, {Name: "medium"}}, ExportDir: filepath.Join(folder, "results"),
		Settings: tournament.Settings{Variant: rules.Variant{Width: 3, Height: 3, LineLength: 3}, Games: 4, Seed: new(int64(1))},
	}
	var out strings.Builder
	if err := RunLocal(t.Context(), console.Streams{Out: &out, Err: io.Discard}, plan, filepath.Join(folder, "a.db"), ""); err != nil {
		t.Fatal(err)
	}
	if want := "round-robin, 3×3, 3 in a row, seed 1: 4 games\n\n#  Name    Points  Played"; !strings.HasPrefix(out.String(), want) {
		t.Errorf("it printed\n%s", &out)
	}
	if games, err := os.ReadFile(filepath.Join(plan.ExportDir, "games.jsonl")); bytes.Count(games, []byte("\n")) != 4 {
		t.Errorf("it exported %q, %v", games, err)
	}
}

func TestResumeLeavesAnOpenTournamentAloneAndPrintsItOnceItIsOver(t *testing.T) {
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	maker := site.Person("North")
	id := site.StartTournament(maker, `"open":true,"format":"arena","durationMs":1000,"paceMs":1,"entrants":["random","easy","medium"]`).ID
	var out strings.Builder
	resume := func() error {
		return run(t.Context(), console.Streams{Out: &out, Err: io.Discard}, Plan{Resume: id, Settings: tournament.Settings{Variant: site.Tournament(id).Settings.Variant}},
			Server{Address: remote.Address{Server: server.URL}, Token: maker.Token})
	}
	if err := resume(); err == nil || !strings.Contains(err.Error(), "open tournament") {
		t.Errorf("resuming one that waits gives %v", err)
	}
	site.AskTournament(maker, id, "start", "")
	for site.Tournament(id).Status != tournament.Finished {
		time.Sleep(50 * time.Millisecond)
	}
	if err := resume(); err != nil || !strings.Contains(out.String(), "Lost\n") || strings.Contains(out.String(), "Points against") {
		t.Errorf("it printed\n%s\nwith the error %v", &out, err)
	}
}

package organiser

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/cli/console"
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

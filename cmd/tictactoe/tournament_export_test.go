package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/store"
)

// filesIn returns the content of each file in a folder, by name.
func filesIn(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		files[entry.Name()] = string(data)
	}
	return files
}

func TestAnExportOutlivesItsGamesOnTheServer(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	out := filepath.Join(folder, "out")
	report, _, _ := hold(t, folder, "easy", "random", "--games=4", "--seed=1", "--export=out")
	before := filesIn(t, out)
	err := store.OpenShared(t.Context(), filepath.Join(folder, "tournaments.db"), func(s *store.Store) error {
		return s.Prune(t.Context(), time.Now().Add(time.Hour), func([]string) {})
	})
	if err != nil {
		t.Fatal(err)
	}

	for _, export := range []string{"with its id", "without its id"} {
		_, log, exitCode := hold(t, folder, "--resume", report.ID, "--export=out")
		if after := filesIn(t, out); exitCode != 0 || !strings.Contains(log, "exported earlier to out are kept") ||
			!maps.Equal(after, before) || len(exportedGames(t, out)) != 4 {
			t.Fatalf("%s, it exited with %d and left %q", export, exitCode, after)
		}
		if err := os.Remove(filepath.Join(out, "tournament-id.txt")); err != nil {
			t.Fatal(err)
		}
	}

	_, log, exitCode := hold(t, folder, "--resume", report.ID, "--export=new")
	files := filesIn(t, filepath.Join(folder, "new"))
	if exitCode != 0 || !strings.Contains(log, "only its standings") || len(files) != 3 || files["standings.csv"] != before["standings.csv"] {
		t.Errorf("to a new folder, it exited with %d and left %q", exitCode, files)
	}
}

func TestAFolderWithOtherFilesIsRefusedBeforeTheFirstGame(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	out, call := filepath.Join(folder, "out"), []string{"easy", "random", "--games=2", "--seed=1"}
	first, _, _ := hold(t, folder, append(call, "--export=out")...)
	second, _, _ := hold(t, folder, call...)
	expectRefusal := func(reason string) {
		t.Helper()
		before := filesIn(t, out)
		for _, args := range [][]string{call, {"--resume", second.ID}} {
			_, log, exitCode := hold(t, folder, append(args, "--export=out")...)
			if exitCode != 1 || !strings.Contains(log, reason) || strings.Contains(log, "Watch it") || !maps.Equal(filesIn(t, out), before) {
				t.Errorf("%q exited with %d, and said %s", args, exitCode, log)
			}
		}
	}
	expectRefusal(`another tournament, "` + first.ID)
	if err := os.Remove(filepath.Join(out, "tournament-id.txt")); err != nil {
		t.Fatal(err)
	}
	expectRefusal("it has a games.jsonl that is not known to be this tournament's")
}

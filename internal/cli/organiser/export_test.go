package organiser

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const psqFile = "00001_a_b_1.psq"

func writeArchive(w io.Writer, name, text string) {
	archive := zip.NewWriter(w)
	file, _ := archive.Create(name)
	fmt.Fprint(file, text)
	archive.Close()
}

// exportFrom returns an exporter whose server gives text for each file, but breaks
// off in the middle of the one named broken.
func exportFrom(t *testing.T, folder, text, broken string) exporter {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == broken {
			w.Header().Set("Content-Length", "1000")
		}
		if path.Base(r.URL.Path) == tournament.PSQArchive {
			writeArchive(w, psqFile, text)
			return
		}
		fmt.Fprint(w, text)
	}))
	t.Cleanup(server.Close)
	return exporter{server: Server{Address: remote.Address{Server: server.URL}}, folder: folder, log: io.Discard}
}

func expectExport(t *testing.T, folder, id, text string) {
	t.Helper()
	got, want := map[string]string{}, map[string]string{idFile: id + "\n"}
	for _, name := range tournament.Exports {
		want[strings.Replace(name, tournament.PSQArchive, psqFile, 1)] = text
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		got[entry.Name()] = string(data)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
}

func TestAnExportReplacesAllItsFilesOrNone(t *testing.T) {
	folder, report := t.TempDir(), tournament.Report{ID: "one"}
	if err := exportFrom(t, folder, "old", "").save(t.Context(), report); err != nil {
		t.Fatal(err)
	}
	for _, broken := range tournament.Exports {
		err := exportFrom(t, folder, "new", broken).save(t.Context(), report)
		if err == nil || !strings.Contains(err.Error(), broken+": unexpected EOF") {
			t.Errorf("got %v", err)
		}
		expectExport(t, folder, "one", "old")
	}
	if err := exportFrom(t, folder, "new", "").save(t.Context(), report); err != nil {
		t.Fatal(err)
	}
	expectExport(t, folder, "one", "new")
}

func TestOfTwoTournamentsThatShareAFolderTheFirstToEndKeepsIt(t *testing.T) {
	folder := t.TempDir()
	slow := exportFrom(t, folder, "slow", "")
	if err := slow.prepare(t.Context(), ""); err != nil {
		t.Fatal(err)
	}
	if err := exportFrom(t, folder, "quick", "").save(t.Context(), tournament.Report{ID: "one"}); err != nil {
		t.Fatal(err)
	}
	err := slow.save(t.Context(), tournament.Report{ID: "two"})
	if err == nil || !strings.Contains(err.Error(), `another tournament, "one"`) || !strings.Contains(err.Error(), "--resume two") {
		t.Errorf("got %v", err)
	}
	expectExport(t, folder, "one", "quick")
}

func TestAnArchiveCanHoldOnlyGames(t *testing.T) {
	var archive strings.Builder
	writeArchive(&archive, "notes.txt", "text")
	path, e := filepath.Join(t.TempDir(), "archive"), exporter{folder: t.TempDir()}
	if err := os.WriteFile(path, []byte(archive.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	if drafts, err := e.draftPSQ(path); len(drafts) > 0 || err == nil || !strings.Contains(err.Error(), "not a game") {
		t.Errorf("got %d drafts, %v", len(drafts), err)
	}
}

func TestAFolderWithAnotherTournamentsPSQFilesIsRefused(t *testing.T) {
	e := exporter{folder: t.TempDir()}
	if err := os.WriteFile(e.path(psqFile), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := e.prepare(t.Context(), ""); err == nil || !strings.Contains(err.Error(), psqFile) {
		t.Errorf("got %v", err)
	}
}

package organiser

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestAManifestNoticesAChangedFileOrCommand(t *testing.T) {
	const id = "../chosen/by/a/server"
	folder, script := t.TempDir(), filepath.Join(t.TempDir(), "bot.py")
	writeFile(t, script, "old", 0o600)
	entrants := []Entrant{{Name: "easy"}, {"mine", []string{"no-such-python", script}}}
	made, err := newManifest(entrants)
	if err := errors.Join(err, made.save(folder, id)); err != nil {
		t.Fatal(err)
	}
	if saved, _ := filepath.Glob(filepath.Join(folder, "*.json")); len(saved) != 1 {
		t.Errorf("the folder has %q", saved)
	}

	m, err := readManifest(folder, id)
	if err := errors.Join(err, m.checkUnchanged(nil), m.checkUnchanged(entrants)); err != nil || len(m.Engines) != 1 {
		t.Fatalf("unchanged, it gave %+v, %v", m, err)
	}
	if err := m.checkUnchanged([]Entrant{{"mine", []string{"other"}}}); !strings.Contains(fmt.Sprint(err), "the command of mine has changed") {
		t.Errorf("another command gave %v", err)
	}
	writeFile(t, script, "new", 0o600)
	if err := m.checkUnchanged(nil); !strings.Contains(fmt.Sprint(err), "a file of mine, has changed") {
		t.Errorf("another file gave %v", err)
	}
}

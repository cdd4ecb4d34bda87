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
	entrants := []Entrant{{Name: "easy"}, {Name: "mine", Command: []string{"no-such-python", script}}}
	plan := Plan{Entrants: entrants, Options: []Option{{"mine", "hash", "1"}}, Openings: "a1"}
	made, err := newManifest(plan)
	if err := errors.Join(err, made.save(folder, id)); err != nil {
		t.Fatal(err)
	}
	if saved, _ := filepath.Glob(filepath.Join(folder, "*.json")); len(saved) != 1 {
		t.Errorf("the folder has %q", saved)
	}

	m, err := readManifest(folder, id)
	if err := errors.Join(err, m.checkUnchanged(Plan{}), m.checkUnchanged(plan)); err != nil || len(m.Engines) != 1 {
		t.Fatalf("unchanged, it gave %+v, %v", m, err)
	}
	if err := m.checkUnchanged(Plan{Entrants: []Entrant{{Name: "mine", Command: []string{"other"}}}}); !strings.Contains(fmt.Sprint(err), "the command of mine has changed") {
		t.Errorf("another command gave %v", err)
	}
	for _, other := range []Plan{{Options: []Option{{"mine", "hash", "2"}}}, {Options: []Option{{"yours", "hash", "1"}}}, {Openings: "b2"}} {
		if err := m.checkUnchanged(other); err == nil {
			t.Errorf("%+v was accepted", other)
		}
	}
	writeFile(t, script, "new", 0o600)
	if err := m.checkUnchanged(Plan{}); !strings.Contains(fmt.Sprint(err), "a file of mine, has changed") {
		t.Errorf("another file gave %v", err)
	}
}

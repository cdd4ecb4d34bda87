package organiser

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAFolderOfTeamsIsEnteredWithoutItsModules(t *testing.T) {
	const engine, module = "import sys\nif __name__ == '__main__':\n    sys.stdin.read()\n", "def f():\n    pass\n"
	folder := t.TempDir()
	for path, text := range map[string]string{
		"alice.py": "import os, shared as s\n" + engine, "shared.py": "print(1)", "unused.py": module,
		"bob.py":           "from alice import main\nmain()\n",
		"Red Team/main.py": engine, "Red Team/train.py": engine,
		"blue/play.js": "require('./lib')", "blue/lib.js": "f()", "blue/README.md": "",
		"green/green-1.0/pbrain-green.jar": "", "green/green-1.0/bot.py": engine,
		"two/a.py": engine, "two/b.py": engine, "none/bot.cpp": "",
	} {
		path = filepath.Join(folder, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		writeFile(t, path, text, 0o700)
	}
	var plan Plan
	if _, err := plan.AddFolder(folder); err != nil {
		t.Fatal(err)
	}
	var entered, skipped []string
	for _, e := range plan.Entrants {
		entered = append(entered, e.Name+" "+filepath.Base(e.Command[len(e.Command)-1]))
		if e.Dir != filepath.Dir(e.Command[len(e.Command)-1]) {
			t.Errorf("%s runs in %s", e.Name, e.Dir)
		}
	}
	for _, s := range plan.Settings.Skipped {
		skipped = append(skipped, s.Name)
	}
	if !slices.Equal(entered, []string{"red-team main.py", "alice alice.py", "blue play.js", "bob bob.py", "green pbrain-green.jar"}) ||
		!slices.Equal(skipped, []string{"none", "shared.py", "two", "unused.py"}) {
		t.Errorf("entered %q, and skipped %q", entered, plan.Settings.Skipped)
	}
}

func TestTheReasonForSkippingHasNoPathOrControl(t *testing.T) {
	got := withSkipped(nil, "a\nb", errors.New(`answered "ERROR cannot open /home/my name/net.bin"`))[0]
	if got.Name != "a\uFFFDb" || got.Reason != `answered "ERROR cannot open net.bin"` {
		t.Errorf("got %q", got)
	}
}

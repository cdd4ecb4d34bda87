package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, folder, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// adapted returns a shipped file with replacements, each of which must apply.
func adapted(t *testing.T, name string, oldNew ...string) string {
	t.Helper()
	text := read(t, name)
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(text, oldNew[i]) {
			t.Fatalf("%s does not say %q", name, oldNew[i])
		}
	}
	return strings.NewReplacer(oldNew...).Replace(text)
}

// background runs a program in a folder until the test ends, and returns its log.
func background(t *testing.T, folder, program string, args ...string) *testbed.Buffer {
	t.Helper()
	log := new(testbed.Buffer)
	cmd := exec.CommandContext(t.Context(), testbed.Need(t, program), args...)
	cmd.Dir, cmd.Stderr = folder, log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait() // The test's context has killed it.
		if t.Failed() {
			t.Logf("%s logged:\n%s", program, log.String())
		}
	})
	return log
}

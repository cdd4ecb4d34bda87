package faulttest

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

var (
	kills     = flag.Int("kills", 4, "how often to kill the server")
	seed      = flag.Uint64("seed", 1, "for the choices of the clients, and the timing of the faults")
	sendFirst = flag.Bool("send-first", false, "also run against a build that sends before it saves")
)

func TestMain(m *testing.M) {
	testbed.Main(m)
}

func TestNothingSeenIsLostToKills(t *testing.T) {
	killRepeatedly(t, testbed.Binary(t)).fail(t)
}

func TestTheRunCatchesABuildThatSendsBeforeItSaves(t *testing.T) {
	overlay := sendFirstOverlay(t) // without the flag too, so that the patch cannot rot
	if !*sendFirst {
		t.Skip("needs -send-first")
	}
	binary := filepath.Join(t.TempDir(), "tictactoe.exe")
	if output, err := exec.Command("go", "build", "-overlay", overlay, "-o", binary, "../../../cmd/tictactoe").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	found := killRepeatedly(t, binary)[lost]
	if len(found) == 0 {
		t.Fatal("the run reported no lost event")
	}
	t.Logf("%s, %d times:\n%s", lost, len(found), examples(found))
}

func killRepeatedly(t *testing.T, binary string) findings {
	server := testbed.StartBinary(t, binary)
	kill := func(random *rand.Rand) {
		server.Kill()
		time.Sleep(upTo(random, 200*time.Millisecond))
		server.Restart()
	}
	return trial{urls: []string{server.URL}, faults: []fault{kill}, rounds: *kills, seed: *seed}.run(t)
}

// sendFirstOverlay returns a file for "go build -overlay", in which the store
// calls a move saved as soon as it is queued.
func sendFirstOverlay(t *testing.T) string {
	const (
		wait  = "}, func(err error) { then(asConflict(err)) })\n"
		early = "}, func(error) {})\n\tthen(nil)\n"
	)
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	original, err := filepath.Abs("../../../internal/store/games.go")
	must(err)
	source, err := os.ReadFile(original)
	must(err)
	if strings.Count(string(source), wait) != 1 {
		t.Fatalf("the patch no longer applies: %s must have this text once:\n%s", original, wait)
	}

	patched, overlay := filepath.Join(t.TempDir(), "games.go"), filepath.Join(t.TempDir(), "overlay.json")
	must(os.WriteFile(patched, []byte(strings.Replace(string(source), wait, early, 1)), 0o600))
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {original: patched}})
	must(err)
	must(os.WriteFile(overlay, replacements, 0o600))
	return overlay
}

func examples(found []string) string {
	return strings.Join(found[:min(len(found), 5)], "\n")
}

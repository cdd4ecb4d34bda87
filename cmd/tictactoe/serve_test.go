package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestEveryAnnouncedMoveSurvivesAKillAndBotsPlayOn(t *testing.T) {
	t.Parallel()
	const longGame = `"width":10,"height":10,"lineLength":10`
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	x, o, game := site.Pair(longGame)
	finished := x.Create(`"O":"me"`)
	x.Do("resign", finished, "")
	betweenBots := o.Create(`"X":"bot:random","O":"bot:random","paceMs":100,` + longGame)
	againstBot := o.Create(`"O":"bot:random",` + longGame)
	o.Move(againstBot, 0, 0)

	for column := range 4 {
		x.Move(game, column, 0)
		o.Move(game, column, 1)
		server.Kill()
		seen := o.Await(game, 1)
		server.Restart()
		if stored := site.Stored(game); !reflect.DeepEqual(stored, seen) {
			t.Fatalf("announced %+v\nbut stored %+v", seen, stored)
		}
		x, o = site.Connect(x.Identity), site.Connect(o.Identity)
		x.Do("join", game, "")
		o.Do("join", game, "")
	}

	seq := site.Stored(betweenBots).Seq
	testbed.Eventually(t, "the bots play on unasked", func() bool {
		return site.Stored(betweenBots).Seq > seq+1 && len(site.Stored(againstBot).Moves) == 2
	})
	if state := site.Stored(finished); state.Reason != protocol.ReasonResign {
		t.Errorf("the finished game is %+v", state)
	}
}

func TestSIGTERMDrains(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t, "--log-format=json")
	x, _, _ := testbed.Visit(t, server.URL).Pair("")
	if exitCode, status := server.Terminate(), websocket.CloseStatus(x.AwaitEnd()); exitCode != 0 || status != 1012 {
		t.Errorf("exited with %d, and closed with %d", exitCode, status)
	}
	if _, err := os.Stat(server.DB + "-wal"); err == nil {
		t.Error("the database was not closed")
	}
	var entry struct{ Level, Msg string }
	lines := strings.Split(strings.TrimSpace(server.Output()), "\n")
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &entry); entry.Msg != "draining" {
		t.Errorf("the log ends with %+v, %v", entry, err)
	}
}

func TestFlagsAreAlsoVariables(t *testing.T) {
	t.Setenv("TICTACTOE_MAX_CONNECTIONS", "1")
	t.Setenv("TICTACTOE_ALLOW_ORIGIN", "https://a.example,https://B.example:443/")
	site := testbed.Visit(t, testbed.Start(t).URL)
	_, first := site.Socket("Origin: https://b.example")
	if _, second := site.Socket(); first != http.StatusSwitchingProtocols || second != http.StatusServiceUnavailable {
		t.Errorf("two connections got %d and %d", first, second)
	}
}

func TestServePrintsTheAddressAndAQRCodeThatScans(t *testing.T) {
	t.Parallel()
	scanner := testbed.Need(t, "zbarimg")
	const address = "http://192.168.1.7:8080/" // only printed
	output := testbed.Start(t, "--public-url", address).Output()
	if !strings.Contains(output, address+" (same network only)") {
		t.Errorf("printed %s", output)
	}

	file := filepath.Join(t.TempDir(), "screen.png")
	if err := os.WriteFile(file, photograph(t, regexp.MustCompile(`(?s)█.*█`).FindString(output)), 0o600); err != nil {
		t.Fatal(err)
	}
	if read, err := exec.Command(scanner, "--quiet", "--raw", file).Output(); string(read) != address+"\n" {
		t.Errorf("the code reads %q, %v", read, err)
	}
}

// photograph draws block characters as a dark terminal would.
func photograph(t *testing.T, text string) []byte {
	const scale = 6
	screen := image.NewGray(image.Rect(0, 0, 50*scale, 50*scale))
	lines := strings.Split(text, "\n")
	for y := range min(50, 2*len(lines)) * scale {
		row, lit := []rune(lines[y/scale/2]), []string{"█▀", "█▄"}[y/scale%2]
		for x := range len(row) * scale {
			if strings.ContainsRune(lit, row[x/scale]) {
				screen.Set(x, y, color.White)
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, screen); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

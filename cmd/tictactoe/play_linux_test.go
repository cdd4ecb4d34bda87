package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestATerminalThatWakesOverADeadSocketCatchesUp(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	network := testbed.NewProxy(t, server.Addr)
	x, _, game := testbed.Visit(t, server.URL).Pair("")
	spectator := begin(t, nil, "watch", network.URL+"/g/"+game)
	spectator.expect("Waiting for North")

	spectator.signal(syscall.SIGSTOP)
	network.Freeze()
	x.Move(game, 1, 1)
	time.Sleep(3100 * time.Millisecond) // another process's clock cannot be faked
	spectator.signal(syscall.SIGCONT)
	spectator.expect(`this device was asleep.*Catching up[^$]*North \(X\) plays 2 2`)
}

func TestOnATerminalMarksAreInColourUnlessNoColorIsSet(t *testing.T) {
	t.Parallel()
	program := testbed.Need(t, "tmux")
	for noColor, coloured := range map[string]bool{"": true, "1": false} {
		socket := filepath.Join(t.TempDir(), "s")
		tmux := func(args ...string) string {
			out, _ := exec.Command(program, append([]string{"-f", "/dev/null", "-S", socket}, args...)...).Output()
			return string(out)
		}
		tmux("new-session", "-d", "-x", "100", "-y", "100", "env", "NO_COLOR="+noColor, testbed.Binary(t), "play")
		defer tmux("kill-server")
		for _, line := range []string{"North", "South", "1 1", "1 2", "2 1", "2 2", "3 1"} {
			tmux("send-keys", line, "Enter")
		}
		var screen string
		testbed.Eventually(t, "the game ends", func() bool {
			screen = tmux("capture-pane", "-p", "-e")
			return strings.Contains(screen, "North wins")
		})
		for what, code := range map[string]string{"X": "31m", "O": "36m", "the last move": "7m", "the line": "42m"} {
			if strings.Contains(screen, code) != coloured {
				t.Errorf("with NO_COLOR=%q, %s is wrong in %q", noColor, what, screen)
			}
		}
	}
}

package main

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testbed"
)

func TestMain(m *testing.M) {
	testbed.Main(m)
}

func TestAFailureIsOneClearLineAndAnExitCode(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	running, folder := testbed.Start(t), t.TempDir()

	for _, test := range []struct {
		call     string
		exitCode int
		want     string
	}{
		{"serve --addr " + taken.Addr().String(), 1, "cannot listen on " + taken.Addr().String()},
		{"serve --db " + filepath.Join("missing", "a.db"), 1, "cannot use the database " + filepath.Join("missing", "a.db")},
		{"serve --db .", 1, "it is not a file"},
		{"serve --db " + running.DB, 1, "another tictactoe server is using it"},
		{"serve --addr 8080", 2, `--addr: "8080" is not an address such as :8080`},
		{"serve --public-url games.example", 2, "--public-url"},
		{"serve --trusted-proxy nginx", 2, "--trusted-proxy"},
		{"serve --max-connections 0", 2, "--max-connections"},
		{"serve --unknown", 2, "--unknown"},
		{"dance", 2, "dance"},
	} {
		cmd := exec.CommandContext(t.Context(), testbed.Binary(t), strings.Fields(test.call)...)
		cmd.Dir, cmd.Env = folder, append(os.Environ(), "TICTACTOE_ADDR=127.0.0.1:0")
		out, err := cmd.Output()
		exit, _ := errors.AsType[*exec.ExitError](err)
		if exit == nil {
			t.Fatalf("%s gave %v", test.call, err)
		}
		if message := string(exit.Stderr); exit.ExitCode() != test.exitCode || len(out) > 0 ||
			!strings.Contains(message, test.want) || strings.Count(message, "\n") != 1 {
			t.Errorf("%s exited with %d and printed %q, %q", test.call, exit.ExitCode(), out, message)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("the failures left %v behind", left)
	}
}

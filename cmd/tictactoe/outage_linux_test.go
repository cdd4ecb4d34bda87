package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestPlayResumesAfterTheDatabaseFails(t *testing.T) {
	t.Parallel()
	limitFiles := func(s *testbed.Server, bytes uint64) error {
		return unix.Prlimit(s.Pid(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil)
	}
	for name, outage := range map[string]struct{ begin, end func(*testbed.Server) error }{
		"no file can grow": {
			func(s *testbed.Server) error { return limitFiles(s, 0) },
			func(s *testbed.Server) error { return limitFiles(s, unix.RLIM_INFINITY) },
		},
		"the file is gone": {
			func(s *testbed.Server) error { return os.Rename(s.DB, s.DB+".away") },
			func(s *testbed.Server) error { return os.Rename(s.DB+".away", s.DB) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := testbed.Start(t)
			site := testbed.Visit(t, server.URL)
			readiness := func() int { return site.Request("GET", "/readyz", "").Status }
			x, o, game := site.Pair("")
			bots := x.Create(`"X":"bot:random","O":"bot:random","paceMs":50,"width":10,"height":10,"lineLength":10`)
			x.Await(bots, 3)

			if err := outage.begin(server); err != nil {
				t.Fatal(err)
			}
			move := x.At(game, 1, 1)
			x.Refused(protocol.Unavailable, "move", game, move)
			x.Refused(protocol.Unavailable, "create", "", "")
			botsFailure := regexp.MustCompile(`level=WARN .*game=` + bots[:8]) // a house bot's refusals are not counted
			testbed.Eventually(t, "a bot's move fails", func() bool {
				return botsFailure.MatchString(server.Output()) && site.Metric(`tictactoe_errors_total{code="unavailable"}`) >= 2
			})
			o.Do("ping", "", "")
			if seq, alive := o.Await(game, 1).Seq, site.Request("GET", "/healthz", "").Status; seq != 2 ||
				alive != http.StatusOK || readiness() != http.StatusServiceUnavailable {
				t.Errorf("in the outage, seq is %d, /healthz %d and /readyz %d", seq, alive, readiness())
			}
			newcomer := site.Connect(testbed.Identity{})
			newcomer.Do("watch", game, "")
			if shown := newcomer.Await(game, 1); len(shown.Moves) != 0 {
				t.Errorf("in the outage, a new spectator is shown %+v", shown)
			}
			stalled := x.Await(bots, 1).Seq

			if err := outage.end(server); err != nil {
				t.Fatal(err)
			}
			testbed.Eventually(t, "the server is ready", func() bool { return readiness() == http.StatusOK })
			x.Await(bots, stalled+2)
			x.Do("move", game, move)
			newcomer.Await(game, 3)
			server.Restart()
			if moves := site.Stored(game).Moves; len(moves) != 1 {
				t.Errorf("the stored moves are %v", moves)
			}
		})
	}
}

func TestAReadOnlyDatabaseIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	server.Terminate()

	// Root may write anything, so there the server runs as nobody, from a folder
	// that is open to all.
	folder, err := os.MkdirTemp("", "tictactoe-test-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(folder)
	binary, db := filepath.Join(folder, "tictactoe"), filepath.Join(folder, "a.db")
	for _, err := range []error{
		os.Link(testbed.Binary(t), binary), os.Rename(server.DB, db), os.Chmod(db, 0o444), os.Chmod(folder, 0o777),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), binary, "serve", "--addr", "127.0.0.1:0", "--db", db)
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	output, _ := cmd.CombinedOutput()
	if line := string(output); cmd.ProcessState.ExitCode() != 1 || strings.Count(line, "\n") != 1 ||
		!strings.Contains(line, db+": attempt to write a readonly database") {
		t.Errorf("exited with %d and printed %q", cmd.ProcessState.ExitCode(), line)
	}
}

package main

import (
	"errors"
	"flag"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata, for review")

func TestMain(m *testing.M) {
	testbed.Main(m)
}

// TestScripts runs the transcripts in testdata against the real binary. $SERVER
// is a running server, for the scripts whose names begin with "online".
func TestScripts(t *testing.T) {
	t.Parallel()
	folder := filepath.Dir(testbed.Binary(t))
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", folder+string(os.PathListSeparator)+env.Getenv("PATH"))
			for _, home := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
				env.Setenv(home, filepath.Join(env.WorkDir, "home"))
			}
			if strings.Contains(filepath.Base(env.WorkDir), "online") {
				env.Setenv("SERVER", testbed.Start(env.T().(testing.TB)).URL)
			}
			return nil
		},
	})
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
		{"serve --ladder-board 10x10", 2, `--ladder-board: "10x10" is not a board such as 10x10-5`},
		{"serve --ladder-board 3x3-4", 2, "there is no board 3x3-4: the line length"},
		{"bot localhost:1 --name mine --ladder-version v1 easy", 2, "--ladder-version needs --ladder"},
		{"bot localhost:1 --name mine --ladder --ladder-version a/b easy", 2, "A version is 1 to 32"},
		{"serve --unknown", 2, "--unknown"},
		{"serve --db :memory:", 1, "must be the path of an SQLite file"},
		{"backup copy.db", 1, "cannot copy the database tictactoe.db"},
		{"backup copy.db --db " + testbed.Binary(t), 1, "not a database"},
		{"backup copy.db --db postgres://localhost/games", 2, "pg_dump"},
		{"backup nowhere/copy.db --db " + running.DB, 1, "to nowhere/copy.db"},
		{"migrate", 2, "--to"},
		{"migrate --to other.db", 2, "--to must be a URL"},
		{"migrate --from postgres://127.0.0.1:1/a --to postgres://127.0.0.1:1/b", 2, "--from must be an SQLite file"},
		{"tournament easy hard --db postgres://127.0.0.1:1/a", 2, "--db must be an SQLite file"},
		{"serve --nats nats://127.0.0.1:1", 2, "--nats needs --db postgres"},
		{"serve --db password=secret", 1, "must be the path of an SQLite file"},
		{"backup copy.db --db password=secret", 1, "password=… to"},
		{"version postgres://me:secret@127.0.0.1/games", 2, "postgres://me:…@127.0.0.1/games"},
		{"dance", 2, "dance"},
		{"check --width 3", 2, "--width"},
		{"solve --think 0s", 2, "--think must be above 0s"},
		{"engine genius", 2, `there is no bot "genius"`},
		{"bot " + running.URL + " easy", 2, "--name"},
		{"bot " + running.URL + " --name mine", 2, "give one house bot, or --"},
		{"bot " + running.URL + " --name mine ./engine", 2, "put -- before an engine's command"},
		{"bot " + running.URL + " --name mine easy -- ./engine", 2, "unexpected argument ./engine"},
		{"bot " + running.URL + " --name mine --log-dir " + running.DB + " -- go", 1, "--log-dir"},
		{"bot " + running.URL + " --name mine -- ./engine --level 1,2", 1, "cannot start ./engine"},
		{"bot " + running.URL + " --name hard easy", 1, "kept for the server's own bots"},
		{"play --width 11", 2, "the width must be 3 to 10"},
		{"play --width 15 --height 15", 2, "not 15. For Gomoku on a larger board, add --rule freestyle"},
		{"play --width 21", 2, "not 21 (see"},
		{"play --line-length 4", 2, "at most the shorter side"},
		{"play --o genius", 2, `there is no bot "genius"`},
		{"play --pace=-1s", 2, "--pace"},
		{"play " + running.URL + " --clock 3x2", 2, "such as 5m, 3m+2s or 0+2s"},
		{"play --seek", 2, "need a server's URL"},
		{"play ftp://127.0.0.1", 2, "not an address"},
		{"play " + running.URL + "/g/abc --width 4", 2, "already chosen"},
		{"play " + running.URL + " --seek --o random", 2, "--seek takes only"},
		{"tournament easy", 2, "2 to 256 entrants"},
		{"tournament easy easy", 2, "entered twice"},
		{"tournament easy genius", 2, `there is no bot "genius"`},
		{"tournament easy ./engine", 2, "write NAME=COMMAND"},
		{"tournament easy hard=./engine", 2, "kept for the server's own bots"},
		{"tournament easy mine=", 2, "is empty"},
		{"tournament easy hard --width 0", 2, "width"},
		{"tournament easy hard --games 0", 2, "--games"},
		{"tournament easy hard --format ladder", 2, "round-robin"},
		{"tournament easy hard --sprt -5", 2, "such as 0,10"},
		{"tournament easy hard --sprt NaN,1", 2, "two leads"},
		{"tournament easy hard random --sprt -5,5", 2, "exactly two"},
		{"tournament easy --entrants nowhere", 2, "--entrants"},
		{"tournament easy hard --server " + running.URL + " --db a.db", 2, "not for --server"},
		{"tournament easy hard --db " + running.DB, 1, "another tictactoe server is using it"},
		{"watch", 2, "url"},
		{"watch " + running.URL, 1, "no public game is being played"},
		{"watch " + running.URL + "/g/abc", 1, "There is no such game"},
		{"watch " + running.URL + "/elsewhere", 1, "does not answer as a tictactoe server does"},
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

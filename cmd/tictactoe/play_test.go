package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// session is the real binary, with someone at its standard streams.
type session struct {
	t      *testing.T
	cmd    *exec.Cmd
	in     io.WriteCloser
	output testbed.Buffer
	read   int // how much of the output has been expected
}

func homeAt(folder string) []string {
	return append(os.Environ(), "HOME="+folder, "XDG_CONFIG_HOME="+folder, "AppData="+folder, "TICTACTOE_TOKEN=")
}

func begin(t *testing.T, env []string, args ...string) *session {
	t.Helper()
	s := &session{t: t, cmd: exec.CommandContext(t.Context(), testbed.Binary(t), args...)}
	s.cmd.Env, s.cmd.Stdout, s.cmd.Stderr = env, &s.output, &s.output
	s.in, _ = s.cmd.StdinPipe()
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = s.cmd.Wait()
		if t.Failed() {
			t.Logf("%s printed:\n%s", args, s.output.String())
		}
	})
	return s
}

// expect waits for a pattern in the output that is new, and returns its last group.
func (s *session) expect(pattern string) (group string) {
	s.t.Helper()
	testbed.Eventually(s.t, "the terminal shows "+pattern, func() bool {
		fresh := s.output.String()[s.read:]
		found := regexp.MustCompile(pattern).FindStringSubmatchIndex(fresh)
		if found != nil {
			group, s.read = fresh[found[len(found)-2]:found[len(found)-1]], s.read+found[1]
		}
		return found != nil
	})
	return group
}

func (s *session) answer(prompt, line string) {
	s.t.Helper()
	s.expect(regexp.QuoteMeta(prompt))
	if _, err := io.WriteString(s.in, line+"\n"); err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) exitsCleanly() {
	s.t.Helper()
	if err := s.cmd.Wait(); err != nil {
		s.t.Errorf("the terminal ended with %v", err)
	}
}

func (s *session) signal(signal os.Signal) {
	s.t.Helper()
	if err := s.cmd.Process.Signal(signal); err != nil {
		s.t.Skipf("cannot send %v here: %v", signal, err)
	}
}

func TestATerminalPlaysAnotherClientThroughEveryKindOfBreak(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t, "--public-url=https://games.example"), t.TempDir()
	site := testbed.Visit(t, server.URL)
	x := begin(t, homeAt(home), "play", server.URL)
	x.answer("What is your name?", "North")
	game := x.expect(`https://games\.example/g/(\S+)\n`)
	spectator := begin(t, nil, "watch", server.URL+"/g/"+game)
	spectator.expect("Waiting for the players")
	o := site.Connect(site.Person("South"))
	o.Do("join", game, "")
	x.answer("North (X), your move:", "1 1")
	o.Move(game, 0, 1)
	x.expect(`South \(O\) plays 1 2`)

	server.Kill()
	x.answer("The connection was lost", "2 1")
	server.Restart()
	x.expect("Connected again")
	o = site.Connect(o.Identity)
	o.Do("join", game, "")
	o.Await(game, 5)

	x.signal(os.Kill)
	spectator.expect("North is away")
	o.Move(game, 1, 1)
	x = begin(t, homeAt(home), "play", server.URL+"/g/"+game)
	x.answer("North (X), your move:", "3 1")
	x.expect("North wins\n")
	spectator.expect(`1 \| X \| X \| X \|[^$]*North wins\n`)
	spectator.exitsCleanly()

	o.Do("offer", game, `"seq":7,"what":"rematch"`)
	x.answer("South offers a rematch.\nPlay again?", "no")
	x.exitsCleanly()
	if state := o.Await(game, 9); len(state.Offers) > 0 || state.Rematch != "" {
		t.Errorf("after no, the game is %+v", state)
	}

	var tokens int
	_ = filepath.Walk(home, func(path string, info os.FileInfo, _ error) error {
		want := map[bool]os.FileMode{true: 0o700, false: 0o600}[info.IsDir()]
		if strings.Contains(path[len(home):], "tictactoe") && runtime.GOOS != "windows" && info.Mode().Perm() != want {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		if info.Name() == "token" {
			tokens++
		}
		return nil
	})
	if tokens != 1 {
		t.Errorf("%d tokens were kept", tokens)
	}
}

func TestASeekOutlastsARestartAndAForfeitNeedsNoTurn(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	north := site.Person("North")
	seeker := begin(t, append(homeAt(t.TempDir()), "TICTACTOE_TOKEN="+north.Token), "play", server.URL, "--seek", "--width=4")
	seeker.expect("Looking for an opponent")
	server.Restart()

	other := site.Connect(site.Person("South"))
	other.Do("seek", "", `"width":4`)
	match := testbed.Nth[*protocol.State](other, 0)
	if match.Players.X.Name == "North" {
		seeker.answer("your move:", "1 1")
	}
	seeker.answer("Waiting for South", "forfeit")
	seeker.answer("South wins\nPlay again?", "yes")
	seeker.expect("Waiting for South to accept")
	other.Do("decline", match.Game, `"what":"rematch"`)
	seeker.expect("South declined the rematch")
	seeker.exitsCleanly()
}

func TestAVisitorToAFullGameWatchesIt(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	x, _, game := testbed.Visit(t, server.URL).Pair(`"public":true`)
	visitor := begin(t, homeAt(t.TempDir()), "play", server.URL+"/g/"+game, "--name=Late")
	spectator := begin(t, nil, "watch", server.Addr)
	visitor.expect("Both seats are taken")
	for _, s := range []*session{visitor, spectator} {
		s.expect(`Waiting for North \(X\)`)
	}
	x.Do("resign", game, "")
	for _, s := range []*session{visitor, spectator} {
		s.expect("North gave up.\nSouth wins\n")
		s.exitsCleanly()
	}
}

func TestAPlayerWhomTheServerHasForgottenStartsAnew(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t), homeAt(t.TempDir())
	first := begin(t, home, "play", server.URL, "--name=North")
	first.expect("Waiting for them to join")
	first.signal(os.Interrupt)
	first.expect("The game waits for you")
	first.exitsCleanly()

	server.DB += ".new"
	server.Restart()
	second := begin(t, home, "play", server.URL, "--x=random")
	second.answer("no longer knows you, so you start as a new player.\nWhat is your name?", "")
	second.expect(`Guest \(O\), your move:`)
}

func TestCtrlCLeavesALocalGameCleanly(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{{"play"}, {"play", "--x=random", "--o=random", "--pace=1m"}} {
		s := begin(t, nil, args...)
		s.expect(`your name|~~~`)
		s.signal(os.Interrupt)
		s.exitsCleanly()
	}
}

func TestCheckAnswersEachDocumentBeforeTheNextArrives(t *testing.T) {
	t.Parallel()
	state, _ := protocol.EncodeEvent(&protocol.State{Variant: rules.Game{}.Variant(), Board: rules.Game{}.Rows()})
	s := begin(t, nil, "check")
	for range 2 {
		s.answer("", string(state))
		s.expect(`{"status":"PLAY"}\n`)
	}
}

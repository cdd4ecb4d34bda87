package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

// A pause is real time by its nature, so these tests sleep through one.

func TestAPauseOfTheServerIsChargedToNobody(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	const clock = `"clock":{"initialMs":2500}`
	x, o, game := site.Pair(clock)
	idleX, idleO, idle := site.Pair(clock)
	x.Move(game, 0, 0)
	idleX.Move(idle, 0, 0)
	o.Move(game, 1, 1)
	idleO.Move(idle, 1, 1)
	x.Await(game, 4)

	wake := server.Pause()
	moved := x.Begin("move", game, x.At(game, 2, 2))
	time.Sleep(3 * time.Second)
	wake()
	if refusal, refused := moved().(*protocol.Error); refused {
		t.Errorf("the move was refused: %v", refusal)
	}
	shown := idleO.AwaitState(idle, "the clock is set back", func(s *protocol.State) bool { return s.GraceMs > 0 || s.Status.Over() })
	if shown.Status != protocol.Play || shown.TimeLeftMs.X != 2500 {
		t.Errorf("the other game is %s with %+v", shown.Status, shown.TimeLeftMs)
	}
}

func TestAPauseOfATournamentForfeitsNoGame(t *testing.T) {
	t.Parallel()
	folder, engine := t.TempDir(), testbed.NewEngine(t, "waits-for-a-file")
	signals := engine.Command[len(engine.Command)-1]
	run := begin(t, homeAt(folder), "tournament", "--json", "--db="+filepath.Join(folder, "t.db"), "--games=2", "easy", "mine="+engine.CommandLine())
	testbed.Eventually(t, "the engine is asked for a move", func() bool {
		_, err := os.Stat(signals + ".asked")
		return err == nil
	})

	run.signal(syscall.SIGSTOP)
	time.Sleep(3 * time.Second)
	run.signal(syscall.SIGCONT)
	if err := os.WriteFile(signals+".go", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := run.cmd.Wait(); err != nil || strings.Contains(run.output.String(), "lastForfeit") || !strings.Contains(run.output.String(), "FINISHED") {
		t.Errorf("it ended with %v: %s", err, run.output.String())
	}
}

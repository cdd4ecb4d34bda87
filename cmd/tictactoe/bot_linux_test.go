package main

import (
	"strconv"
	"syscall"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestABotThatIsKilledTakesItsEngineWithIt(t *testing.T) {
	t.Parallel()
	bot, engine, _, _ := thinkingForEver(t, testbed.Start(t).URL, t.TempDir())
	_ = bot.cmd.Process.Kill()
	_ = bot.cmd.Wait()

	// Nobody is left to end the engine's own child.
	child, err := strconv.Atoi(engine.Pids()[1])
	if err != nil {
		t.Fatal(err)
	}
	_ = syscall.Kill(child, syscall.SIGKILL)
	engine.ExpectGone()
}

package main

import (
	"os"
	"regexp"
	"strconv"
	"syscall"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestABotThatIsKilledTakesItsEngineWithIt(t *testing.T) {
	t.Parallel()
	bot, engine, _, _ := thinkingForEver(t, testbed.Start(t).URL, t.TempDir())
	pids := engine.Pids()[2:] // after those of the trial
	if len(pids) != 2 || !isRunning(pids[0]) {
		t.Fatalf("before the kill, the engine and its child are %v", pids)
	}
	_ = bot.cmd.Process.Kill()
	_ = bot.cmd.Wait()

	// Only the engine is killed with the bot. Its child is left, for the test to end.
	child, err := strconv.Atoi(pids[1])
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Kill(child, syscall.SIGKILL) }()
	testbed.Eventually(t, "the engine has gone", func() bool { return !isRunning(pids[0]) })
}

var livingState = regexp.MustCompile(`(?m)^State:\s+[^ZX\s]`)

func isRunning(pid string) bool {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	return livingState.Match(status)
}

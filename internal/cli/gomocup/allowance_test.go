package gomocup_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

func manageAs(t *testing.T, fault string, program gomocup.Program) managed {
	t.Helper()
	m := managed{engine: testbed.NewEngine(t, fault), logDir: t.TempDir()}
	program.Name, program.Command, program.LogDir = "it", m.engine.Command, m.logDir
	m.Manager = gomocup.NewManager(program)
	t.Cleanup(m.Close)
	return m
}

func TestAnEngineIsToldItsBudgetAndOptionsAndLoadingIsFree(t *testing.T) {
	t.Parallel()
	m := manageAs(t, "loads-slowly", gomocup.Program{SelfTimed: true, Options: map[string]string{"max_memory": "350"}})
	position := after(classic)
	position.Budget = &bots.Budget{Think: time.Second, Allowed: 9 * time.Second, Clock: &protocol.Clock{InitialMs: 10_000}, Nodes: 500}
	m.expectFirstFree(t, position)
	for _, want := range []string{"max_memory 350", "timeout_match 10000", "timeout_turn 1000", "time_left 9000", "max_node 500"} {
		if !strings.Contains(m.log("it.log"), "> INFO "+want+"\n") {
			t.Errorf("there is no %s in\n%s", want, m.log("it.log"))
		}
	}
}

func TestAnEngineForfeitsOnceItsMarginIsSpent(t *testing.T) {
	t.Parallel()
	position := after(classic)
	position.Budget = &bots.Budget{Think: 10 * time.Millisecond, Allowed: 10 * time.Millisecond, Margin: 30 * time.Millisecond}
	_, err := manageAs(t, "never-moves", gomocup.Program{SelfTimed: true}).Move(t.Context(), position)
	if fmt.Sprint(err) != "ran out of time: never moved within its 10ms and the 30ms left of its margin" {
		t.Errorf("the reason was %q", err)
	}
}

func TestWhoeverRunsAnEngineLearnsWhyItCrashed(t *testing.T) {
	t.Parallel()
	var told error
	m := manageAs(t, "throws", gomocup.Program{OnFailure: func(err error) { told = err }})
	_, err := m.Move(t.Context(), after(classic))
	if !strings.Contains(fmt.Sprint(told), "/home/me") || strings.Contains(fmt.Sprint(err), "/home/me") {
		t.Errorf("it was told %q, and the game %q", told, err)
	}
	if log := m.log("it.stderr.log"); !strings.Contains(log, "TypeError") || strings.Contains(log, "\x1b") {
		t.Errorf("the log is %q", log)
	}
}

func TestPrepareStartsAProcessForEachGame(t *testing.T) {
	t.Parallel()
	m := manage(t, "sound")
	for _, games := range []int{1, 2, 2, 1} {
		if err := m.Prepare(t.Context(), classic, games); err != nil {
			t.Fatal(err)
		}
	}
	if started := len(m.engine.Pids()); started != 2 {
		t.Errorf("two games took %d processes", started)
	}
}

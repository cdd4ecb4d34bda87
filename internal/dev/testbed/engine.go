package testbed

import (
	_ "embed"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

//go:embed engine.sh
var engineScript []byte

// Engine is a Gomocup engine for a manager to run.
type Engine struct {
	Command []string

	t    testing.TB
	pids string
}

// NewEngine returns an engine that plays the first free cell, but for a fault
// that engine.sh names. All but "sound" also start a child that never exits.
func NewEngine(t testing.TB, fault string) *Engine {
	t.Helper()
	if !regexp.MustCompile(`\s` + fault + `[:); ]`).Match(engineScript) {
		t.Fatalf("there is no fault %q", fault)
	}
	folder := t.TempDir()
	script, pids := filepath.Join(folder, "engine.sh"), filepath.Join(folder, "pids")
	if err := os.WriteFile(script, engineScript, 0o600); err != nil {
		t.Fatal(err)
	}
	return &Engine{Command: []string{Need(t, "sh"), script, fault, pids}, t: t, pids: pids}
}

// CommandLine returns Command as a shell would take it.
func (e *Engine) CommandLine() string {
	return "'" + strings.Join(e.Command, "' '") + "'"
}

// Pids returns the ids of the engine's processes so far, and of their children.
func (e *Engine) Pids() []string {
	text, _ := os.ReadFile(e.pids)
	return strings.Fields(string(text))
}

var livingState = regexp.MustCompile(`(?m)^State:\s+[^ZX\s]`)

// ExpectGone fails the test unless the engine has run, and all its processes
// end. Only on Linux can it see them.
func (e *Engine) ExpectGone() {
	e.t.Helper()
	if len(e.Pids()) == 0 {
		e.t.Error("the engine never ran")
	}
	for _, pid := range e.Pids() {
		Eventually(e.t, "process "+pid+" has gone", func() bool {
			status, _ := os.ReadFile("/proc/" + pid + "/status")
			return !livingState.Match(status)
		})
	}
}

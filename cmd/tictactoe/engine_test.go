package main

import (
	"strings"
	"testing"
)

func TestAProgramNamedForPiskvorkIsAnEngine(t *testing.T) {
	for call, want := range map[string]string{
		"tictactoe":                "",
		"pbrain-x/tictactoe check": "check",
		"bin/pbrain-tictactoe":     "engine",
		"PBRAIN-Hard.EXE":          "engine hard",
		"pbrain-hard version":      "version",
	} {
		if got := strings.Join(arguments(strings.Fields(call)), " "); got != want {
			t.Errorf("%s runs %q, want %q", call, got, want)
		}
	}
}

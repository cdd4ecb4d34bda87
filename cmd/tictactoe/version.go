package main

import (
	"fmt"
	"runtime/debug"

	"github.com/tictactoe/tictactoe/internal/cli/console"
)

// release is set by the linker in a packaged build.
var release string

type versionCommand struct{}

func (versionCommand) Run(c console.Streams) error {
	_, err := fmt.Fprintln(c.Out, "tictactoe", version())
	return err
}

func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

package main

import (
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/boards"
	"github.com/tictactoe/tictactoe/internal/cli/console"
)

type boardSources struct {
	Sources []string `arg:"" optional:"" name:"file|json|-" help:"Files, JSON, or - for standard input (the default), with one {\"lineLength\", \"board\"} document or many."`
}

type checkCommand struct{ boardSources }

func (f *checkCommand) Run(c console.Streams) error {
	return boards.Check(c, f.Sources)
}

type solveCommand struct {
	boardSources
	Think time.Duration `default:"1s" help:"The most time for each board. One of up to 16 cells is solved whatever it takes."`
}

func (f *solveCommand) Validate() error {
	if f.Think <= 0 {
		return errors.New("--think must be above 0s")
	}
	return nil
}

func (f *solveCommand) Run(c console.Streams) error {
	return boards.Solve(c, f.Sources, f.Think)
}

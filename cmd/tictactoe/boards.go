package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/boards"
	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/rules"
)

const maxJobs = 256

type boardSources struct {
	Sources []string   `arg:"" optional:"" name:"file|json|-" help:"Files, JSON, or - for standard input (the default), with one {\"lineLength\", \"board\"} document or many."`
	Rule    rules.Rule `placeholder:"RULE" help:"Gomoku, for documents with no \"rule\" of their own: freestyle, where five or more win, or exact, where only five do."`
}

type checkCommand struct{ boardSources }

func (f *checkCommand) Run(c console.Streams) error {
	return boards.Check(c, boards.Input(f.boardSources))
}

type solveCommand struct {
	boardSources
	Think time.Duration `default:"1s" help:"The most time for each board. One of up to 16 cells is solved whatever it takes."`
	Nodes count         `placeholder:"N" help:"Positions to search for each board, in place of --think, for the same answers on any machine."`
	Seed  uint64        `placeholder:"N" help:"Decides among equal moves."`
	All   bool          `help:"Add every move's value, and the distance to a win or a loss."`
	Jobs  count         `default:"1" placeholder:"N" help:"Boards to solve at once, 1 by default. The answers stay in order."`
}

func (f *solveCommand) Validate() error {
	if f.Think <= 0 {
		return errors.New("--think must be above 0s")
	}
	if f.Jobs > maxJobs {
		return fmt.Errorf("--jobs must be 1 to %d, not %d", maxJobs, f.Jobs)
	}
	return nil
}

func (f *solveCommand) Run(c console.Streams) error {
	budget := bots.Options{Think: f.Think, Nodes: int(f.Nodes), Seed: f.Seed}
	return boards.Solve(c, boards.Input(f.boardSources), boards.SolveOptions{Options: budget, All: f.All, Jobs: int(f.Jobs)})
}

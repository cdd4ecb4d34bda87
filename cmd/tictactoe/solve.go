package main

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/boardfile"
)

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

func (f *solveCommand) Run(c console) error {
	return f.answerEach(c, func(document boardfile.Document) (any, bool) {
		solution := boardfile.Solve(context.Background(), document, f.Think)
		return solution, solution.Error == ""
	})
}

package boards

import (
	"context"
	"encoding/json"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/boardfile"
	"github.com/tictactoe/tictactoe/internal/cli/console"
)

// answersPerJob is how far the jobs may run ahead of a slow board.
const answersPerJob = 64

// SolveOptions are the settings of [Solve].
type SolveOptions struct {
	bots.Options      // for each board
	All          bool // give every move's value
	Jobs         int  // boards at once, at least one
}

// Solve is like [Check], and adds the best move that it finds. The answers are in the order of the input.
func Solve(c console.Streams, input Input, options SolveOptions) error {
	solve := boardfile.Solve
	if options.All {
		solve = boardfile.SolveAll
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	answers := make(chan chan boardfile.Solution, options.Jobs*answersPerJob)
	var group errgroup.Group
	group.SetLimit(1 + options.Jobs)
	group.Go(func() error {
		defer stop()
		return printInOrder(c.Out, answers)
	})
	for document := range documents(c, input, func() {}) {
		answer := make(chan boardfile.Solution, 1)
		select {
		case answers <- answer:
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			answer <- solve(ctx, document, options.Options)
			return nil
		})
	}
	close(answers)
	return group.Wait()
}

// printInOrder fails at the end if any board was an error.
func printInOrder(out io.Writer, answers <-chan chan boardfile.Solution) (err error) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for answer := range answers {
		solution := <-answer
		if err := encoder.Encode(solution); err != nil {
			return err
		}
		if solution.Error != "" {
			err = console.ErrReported
		}
	}
	return err
}

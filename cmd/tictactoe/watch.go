package main

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/terminal"
)

type watchCommand struct {
	URL gameAddress `arg:"" help:"A game, or a server whose newest live game to watch."`
}

func (f *watchCommand) Run(ctx context.Context, c console.Streams) error {
	return terminal.Watch(ctx, terminal.NewScreen(c.In, c.Out), f.URL.Address)
}

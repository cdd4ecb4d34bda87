package main

import (
	"context"
	"errors"
	"strings"

	"github.com/tictactoe/tictactoe/internal/cli/admin"
	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/store"
)

type migrateCommand struct {
	From string `default:"tictactoe.db" help:"The SQLite file. No server may be using it."`
	To   string `required:"" placeholder:"URL" help:"The postgres:// URL of a database that holds no players or games."`
}

func (f *migrateCommand) Validate() error {
	switch {
	case strings.Contains(f.From, "://"):
		return errors.New("--from must be an SQLite file")
	case !store.IsPostgres(f.To):
		return errors.New("--to must be a URL such as postgres://user:password@host/database")
	}
	return nil
}

func (f *migrateCommand) Run(ctx context.Context, c console.Streams) error {
	return admin.Migrate(ctx, c.Out, f.From, f.To)
}

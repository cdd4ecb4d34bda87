package main

import (
	"context"
	"errors"
	"strings"

	"github.com/tictactoe/tictactoe/internal/cli/admin"
	"github.com/tictactoe/tictactoe/internal/cli/console"
)

type backupCommand struct {
	File string `arg:"" help:"The copy, which must not exist yet."`
	DB   string `env:"TICTACTOE_DB" name:"db" default:"tictactoe.db" help:"The SQLite file to copy. A server may be using it."`
}

func (f *backupCommand) Validate() error {
	if strings.Contains(f.DB, "://") {
		return errors.New("--db must be an SQLite file; back up PostgreSQL with pg_dump")
	}
	return nil
}

func (f *backupCommand) Run(ctx context.Context, c console.Streams) error {
	return admin.Backup(ctx, c.Out, f.DB, f.File)
}

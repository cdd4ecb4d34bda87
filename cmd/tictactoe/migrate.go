package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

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

func (f *migrateCommand) Run(ctx context.Context, c console) error {
	tables, err := store.Transfer(ctx, f.From, f.To)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, copied := range tables {
		fmt.Fprintf(&text, "%10d %s\n", copied.Rows, copied.Table)
	}
	_, err = fmt.Fprintf(c.out, "%scopied %s to %s, and verified every row\n", &text, f.From, store.Name(f.To))
	return err
}

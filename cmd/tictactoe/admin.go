package main

import (
	"context"
	"errors"
	"strings"

	"github.com/tictactoe/tictactoe/internal/cli/admin"
	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/store"
)

type adminCommand struct {
	DB string `env:"TICTACTOE_DB" name:"db" default:"tictactoe.db" help:"The SQLite file, or postgres:// URL. Servers may be using it."`

	Find   findCommand   `cmd:"" help:"List the players with an id, or with some text in their name."`
	Rename renameCommand `cmd:"" help:"Change a player's name."`
	Ban    banCommand    `cmd:"" help:"Disconnect a player, and keep them out."`
	Unban  unbanCommand  `cmd:"" help:"Let a banned player back in."`
	Delete deleteCommand `cmd:"" help:"Remove a player's name, tokens and ratings for good."`
}

type findCommand struct {
	Text string `arg:"" help:"An id, or a part of a name."`
}

func (f *findCommand) Run(ctx context.Context, c console.Streams, parent *adminCommand) error {
	return admin.Find(ctx, c, parent.DB, f.Text)
}

type playerArg struct {
	Player string `arg:"" help:"A player's id, or a bot's exact name."`
}

func (f playerArg) target(c console.Streams, parent *adminCommand) admin.Target {
	return admin.Target{DB: parent.DB, Player: f.Player, Out: c.Out}
}

type renameCommand struct {
	playerArg
	Name string `arg:"" help:"The new name."`
}

func (f *renameCommand) Run(ctx context.Context, c console.Streams, parent *adminCommand) error {
	return f.target(c, parent).Rename(ctx, f.Name)
}

type banCommand struct{ playerArg }

func (f *banCommand) Run(ctx context.Context, c console.Streams, parent *adminCommand) error {
	return f.target(c, parent).Ban(ctx)
}

type unbanCommand struct{ playerArg }

func (f *unbanCommand) Run(ctx context.Context, c console.Streams, parent *adminCommand) error {
	return f.target(c, parent).Unban(ctx)
}

type deleteCommand struct {
	playerArg
	Yes bool `help:"Go ahead. This cannot be undone."`
}

func (f *deleteCommand) Run(ctx context.Context, c console.Streams, parent *adminCommand) error {
	return f.target(c, parent).Delete(ctx, f.Yes)
}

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

package main

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/cli/admin"
	"github.com/tictactoe/tictactoe/internal/cli/console"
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

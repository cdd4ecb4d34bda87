package main

import (
	"context"
	"errors"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

const mostFound = 50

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

func (f *findCommand) Run(ctx context.Context, c console, admin *adminCommand) error {
	return store.OpenShared(ctx, admin.DB, func(s *store.Store) error {
		found, err := s.FindAccounts(ctx, f.Text, mostFound+1)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fmt.Errorf("no player has %q as their id or in their name", f.Text)
		}
		if len(found) > mostFound {
			found = found[:mostFound]
			defer fmt.Fprintf(c.err, "These are the first %d. Give more of the name to see others.\n", mostFound)
		}
		yes := map[bool]string{true: "yes", false: "no"}
		table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tBOT\tBANNED\tGAMES\tMADE\tNAME") // last, since a name's width is unknown
		for _, a := range found {
			games, err := s.CountGames(ctx, a.ID)
			if err != nil {
				return err
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\n", a.ID, yes[a.Bot], yes[a.Banned], games, a.CreatedAt.UTC().Format(time.RFC3339), a.Name)
		}
		return table.Flush()
	})
}

// subject is the player whom a command changes.
type subject struct {
	Player string `arg:"" help:"A player's id, or a bot's exact name."`
}

// change applies a change to the subject, and prints what it has done.
func (f subject) change(ctx context.Context, c console, db, done string, apply func(*store.Store, account.Account) error) error {
	return store.OpenShared(ctx, db, func(s *store.Store) error {
		found, err := s.Account(ctx, f.Player)
		if errors.Is(err, account.ErrNotFound) {
			return fmt.Errorf("%q is no player's id and no bot's name; tictactoe admin find gives a person's id", f.Player)
		}
		if err == nil {
			err = apply(s, found)
		}
		if err == nil {
			_, err = fmt.Fprintf(c.out, "%s (%s) is %s\n", found.Name, found.ID, done)
		}
		return err
	})
}

type renameCommand struct {
	subject
	Name string `arg:"" help:"The new name."`
}

func (f *renameCommand) Run(ctx context.Context, c console, admin *adminCommand) error {
	name, err := protocol.CleanName(f.Name)
	if err != nil {
		return err
	}
	return f.change(ctx, c, admin.DB, "now named "+name, func(s *store.Store, a account.Account) error {
		if err := account.CheckBotName(name); a.Bot && err != nil {
			return err
		}
		return s.ImposeName(ctx, a.ID, name)
	})
}

type banCommand struct {
	subject
}

func (f *banCommand) Run(ctx context.Context, c console, admin *adminCommand) error {
	return f.change(ctx, c, admin.DB, "banned", func(s *store.Store, a account.Account) error { return s.Ban(ctx, a.ID, true) })
}

type unbanCommand struct {
	subject
}

func (f *unbanCommand) Run(ctx context.Context, c console, admin *adminCommand) error {
	return f.change(ctx, c, admin.DB, "no longer banned", func(s *store.Store, a account.Account) error { return s.Ban(ctx, a.ID, false) })
}

type deleteCommand struct {
	subject
	Yes bool `help:"Go ahead. This cannot be undone."`
}

func (f *deleteCommand) Run(ctx context.Context, c console, admin *adminCommand) error {
	return f.change(ctx, c, admin.DB, "deleted", func(s *store.Store, a account.Account) error {
		if !f.Yes {
			return fmt.Errorf("to delete %s (%s) for good, add --yes", a.Name, a.ID)
		}
		return s.Delete(ctx, a.ID)
	})
}

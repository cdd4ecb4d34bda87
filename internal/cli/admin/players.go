// Package admin is the operator's commands on a database: admin, backup and migrate.
package admin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

const maxFound = 50

// Find lists the players with an id, or with some text in their name.
func Find(ctx context.Context, c console.Streams, db, text string) error {
	return store.OpenShared(ctx, db, func(s *store.Store) error {
		found, err := s.FindAccounts(ctx, text, maxFound+1)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fmt.Errorf("no player has %q as their id or in their name", text)
		}
		if len(found) > maxFound {
			found = found[:maxFound]
			defer fmt.Fprintf(c.Err, "These are the first %d. Give more of the name to see others.\n", maxFound)
		}
		yes := map[bool]string{true: "yes", false: "no"}
		table := tabwriter.NewWriter(c.Out, 0, 0, 2, ' ', 0)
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

// Target is the player whom a command changes, by id or by a bot's name.
type Target struct {
	DB, Player string
	Out        io.Writer
}

// Rename changes the player's name.
func (t Target) Rename(ctx context.Context, name string) error {
	name, err := protocol.CleanName(name)
	if err != nil {
		return err
	}
	return t.change(ctx, "now named "+name, func(s *store.Store, a account.Account) error {
		if err := account.CheckBotName(name); a.Bot && err != nil {
			return err
		}
		return s.ImposeName(ctx, a.ID, name)
	})
}

// Ban disconnects the player, and keeps them out.
func (t Target) Ban(ctx context.Context) error {
	return t.change(ctx, "banned", func(s *store.Store, a account.Account) error { return s.Ban(ctx, a.ID, true) })
}

// Unban ends a ban.
func (t Target) Unban(ctx context.Context) error {
	return t.change(ctx, "no longer banned", func(s *store.Store, a account.Account) error { return s.Ban(ctx, a.ID, false) })
}

// Delete removes the player if confirmed, and otherwise says whom it would remove.
func (t Target) Delete(ctx context.Context, confirmed bool) error {
	return t.change(ctx, "deleted", func(s *store.Store, a account.Account) error {
		if !confirmed {
			return fmt.Errorf("to delete %s (%s) for good, add --yes", a.Name, a.ID)
		}
		return s.Delete(ctx, a.ID)
	})
}

// change applies a change to the player, and prints what it has done.
func (t Target) change(ctx context.Context, done string, apply func(*store.Store, account.Account) error) error {
	return store.OpenShared(ctx, t.DB, func(s *store.Store) error {
		found, err := s.Account(ctx, t.Player)
		if errors.Is(err, account.ErrNotFound) {
			return fmt.Errorf("%q is no player's id and no bot's name; tictactoe admin find gives a person's id", t.Player)
		}
		if err == nil {
			err = apply(s, found)
		}
		if err == nil {
			_, err = fmt.Fprintf(t.Out, "%s (%s) is %s\n", found.Name, found.ID, done)
		}
		return err
	})
}

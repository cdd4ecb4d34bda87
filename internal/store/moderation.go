package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// numberChange gives a player the next number for [Store.ChangedAfter]. Under the lock
// [sqldb.PlayerChanges], the numbers are in the order of their commits.
const numberChange = `UPDATE players SET moderated = (SELECT coalesce(max(moderated), 0) + 1 FROM players WHERE moderated IS NOT NULL)
	WHERE id = $1`

// callOffWaiting is for a maker who can no longer start their tournaments. A server stops those that run.
const callOffWaiting = `UPDATE tournaments SET status = 'STOPPED', revision = revision + 1 WHERE maker = $1 AND status = 'WAITING'`

// deleteTraces removes all that is kept of a player but their row and their moves. It
// touches no column that the journal may hold.
var deleteTraces = append([]string{
	`DELETE FROM links WHERE player = $1`,
	`DELETE FROM ratings WHERE player = $1`,
	`DELETE FROM rating_history WHERE player = $1`,

	// The new revision makes the server that runs the ladder read it again.
	reviseLadder + ` AND EXISTS (SELECT 1 FROM players p WHERE p.id = $1 AND bot)`,
	`DELETE FROM ladder_versions WHERE player = $1`,

	// Their offers of a rematch can no longer be accepted.
	`UPDATE games SET offers = '' WHERE x_player = $1 AND unfinished = FALSE AND offers <> ''`,
	`UPDATE games SET offers = '' WHERE o_player = $1 AND unfinished = FALSE AND offers <> ''`,
}, clearLabels...)

// clearLabels removes the names that a player gave to tournaments, and to the seats of a shared device.
var clearLabels = []string{
	`UPDATE tournaments SET name = '', revision = revision + 1 WHERE maker = $1 AND name <> ''`,
	`UPDATE games SET x_label = '' WHERE x_player = $1 AND x_label <> '' AND tournament IS NULL`,
	`UPDATE games SET o_label = '' WHERE o_player = $1 AND o_label <> '' AND tournament IS NULL`,
}

// Ban sets whether a player's tokens and codes are refused.
func (s *Store) Ban(ctx context.Context, player string, banned bool) error {
	return s.moderate(ctx, player, func(tx *sqldb.Tx, _ protocol.Player) error {
		if err := tx.Run(`UPDATE players SET banned = $2 WHERE id = $1`, player, banned); err != nil || !banned {
			return err
		}
		return tx.Run(callOffWaiting, player)
	})
}

// ImposeName is like Rename, but servers notice it, it takes a bot too, and it
// replaces the names that they gave to seats and tournaments.
func (s *Store) ImposeName(ctx context.Context, player, name string) error {
	return s.moderate(ctx, player, func(tx *sqldb.Tx, p protocol.Player) error {
		if err := rename(tx, p, name); err != nil {
			return err
		}
		return runEach(tx, player, clearLabels)
	})
}

// Delete leaves of a player only a nameless row, for their opponents' games. It
// is for a server to end those that are unfinished.
func (s *Store) Delete(ctx context.Context, player string) error {
	return s.moderate(ctx, player, func(tx *sqldb.Tx, p protocol.Player) error {
		if err := rename(tx, p, account.DeletedName(p)); err != nil {
			return err
		}
		return runEach(tx, player, append([]string{
			`UPDATE players SET deleted = TRUE, banned = FALSE WHERE id = $1`,
			`DELETE FROM tokens WHERE player = $1`,
			callOffWaiting,
		}, deleteTraces...))
	})
}

// RemoveTraces removes what a server saved of a deleted player before it noticed.
func (s *Store) RemoveTraces(ctx context.Context, player string) error {
	return s.submit(ctx, func(tx *sqldb.Tx) error { return runEach(tx, player, deleteTraces) })
}

func runEach(tx *sqldb.Tx, player string, statements []string) error {
	for _, statement := range statements {
		if err := tx.Run(statement, player); err != nil {
			return err
		}
	}
	return nil
}

// moderate makes a numbered change to a player. A refusal fails the whole commit, so
// this is only for [OpenShared].
func (s *Store) moderate(ctx context.Context, id string, change func(*sqldb.Tx, protocol.Player) error) error {
	err := s.submit(ctx, func(tx *sqldb.Tx) error {
		if err := s.db.Backend.Lock(tx, sqldb.PlayerChanges); err != nil {
			return err
		}
		p, deleted := protocol.Player{ID: id}, false
		err := tx.Row(numberChange+` RETURNING name, bot, deleted`, id).Scan(&p.Name, &p.Bot, &deleted)
		switch {
		case err != nil:
			return err
		case deleted:
			return account.ErrDeleted
		case id == account.HouseBot(p.Name).ID:
			return account.ErrHouseBot
		}
		if err := change(tx, p); err != nil {
			return err
		}
		return tx.Run(reviseEntered, id)
	})
	for _, refusal := range []error{account.ErrDeleted, account.ErrHouseBot, account.ErrNameTaken} {
		if errors.Is(err, refusal) {
			return refusal
		}
	}
	return err
}

func rename(tx *sqldb.Tx, p protocol.Player, name string) error {
	err := tx.Change(`UPDATE players SET name = $2 WHERE id = $1
		AND NOT (bot AND EXISTS (SELECT 1 FROM players other WHERE other.bot AND other.name = $2 AND other.id <> $1))`, p.ID, name)
	if errors.Is(err, sqldb.ErrUnchanged) {
		return account.ErrNameTaken
	}
	if err != nil || !p.Bot {
		return err
	}
	return renameEntrant(tx, p.Name, name)
}

// renameEntrant rewrites the tournaments of a bot, which know it by name alone.
func renameEntrant(tx *sqldb.Tx, from, to string) error {
	for number := int64(0); ; {
		var settings, results []byte
		// The empty update keeps a server from saving results until the commit.
		err := tx.Row(`UPDATE tournaments SET pruned = pruned WHERE number = (SELECT number FROM tournaments
			WHERE number > $1 AND settings LIKE $2 ESCAPE '\' ORDER BY number LIMIT 1) RETURNING number, settings, results`,
			number, `%"`+likeEscaper.Replace(from)+`"%`).Scan(&number, &settings, &results)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}
		var report tournament.Report
		if err := report.Decode(settings, results); err != nil {
			continue // the row is damaged, and nobody is shown it
		}
		newSettings, newResults, err := report.WithEntrantRenamed(from, to).Encode()
		if err != nil {
			return err
		}
		err = tx.Run(`UPDATE tournaments SET settings = $2, results = $3, revision = revision + 1 WHERE number = $1`,
			number, newSettings, newResults)
		if err != nil {
			return err
		}
	}
}

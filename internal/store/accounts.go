package store

import (
	"context"
	"database/sql"
	"strings"

	"github.com/tictactoe/tictactoe/internal/account"
)

const (
	selectAccounts = `SELECT id, name, bot, banned, deleted, created_at, coalesce(moderated, 0) FROM players `

	findAccounts = selectAccounts + `WHERE id = $1 OR NOT deleted AND lower(name) LIKE lower($2) ESCAPE '\'
		OR id IN (SELECT creator FROM games WHERE unfinished AND lower(x_label || ' ' || o_label) LIKE lower($2) ESCAPE '\' AND x_label || o_label <> '')
		ORDER BY id = $1 DESC, name = $1 DESC, created_at DESC, id LIMIT $3`

	countGames = `SELECT count(*) FROM (SELECT number FROM games WHERE x_player = $1 AND x_taken
		UNION SELECT number FROM games WHERE o_player = $1 AND o_taken) AS seated`

	findChanged = selectAccounts + `WHERE moderated > $1 ORDER BY moderated`

	findSettled = `SELECT coalesce(min(moderated) FILTER (WHERE deleted AND (
		EXISTS (SELECT 1 FROM games WHERE creator = p.id AND unfinished = TRUE) OR
		EXISTS (SELECT 1 FROM games WHERE x_player = p.id AND unfinished = TRUE) OR
		EXISTS (SELECT 1 FROM games WHERE o_player = p.id AND unfinished = TRUE))) - 1, max(moderated), 0)
		FROM players p WHERE moderated IS NOT NULL`

	findLastFinished = `
		SELECT id FROM (SELECT id FROM games WHERE x_player = $1 AND unfinished = FALSE ORDER BY number DESC LIMIT $2) AS x UNION
		SELECT id FROM (SELECT id FROM games WHERE o_player = $1 AND unfinished = FALSE ORDER BY number DESC LIMIT $2) AS o`

	findUnwanted = `SELECT t.id FROM tournaments t WHERE status = 'RUNNING'
		AND EXISTS (SELECT 1 FROM players p WHERE p.id = maker AND (banned OR deleted))`
)

var likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

func scanAccount(rows *sql.Rows) (a account.Account, err error) {
	err = rows.Scan(&a.ID, &a.Name, &a.Bot, &a.Banned, &a.Deleted, timestamp{&a.CreatedAt}, &a.Change)
	return a, err
}

// FindAccounts returns the players who have text as their id or in their name,
// or in one that they gave to a seat of an unfinished game. The exact matches come
// first, and then the newest. It reads every player.
func (s *Store) FindAccounts(ctx context.Context, text string, limit int) ([]account.Account, error) {
	return query(ctx, s, scanAccount, findAccounts, text, "%"+likeEscaper.Replace(text)+"%", limit)
}

// Account returns the player with an id or the bot with a name, or [account.ErrNotFound].
func (s *Store) Account(ctx context.Context, idOrBot string) (account.Account, error) {
	return s.account(ctx, account.ErrNotFound, `WHERE id = $1 OR bot AND name = $1`, idOrBot)
}

func (s *Store) account(ctx context.Context, ifNone error, condition string, args ...any) (account.Account, error) {
	return queryOne(ctx, s, ifNone, scanAccount, selectAccounts+condition, args...)
}

// CountGames returns how many stored games a player has sat down at.
func (s *Store) CountGames(ctx context.Context, player string) (int64, error) {
	return s.number(ctx, countGames, player)
}

// ChangedAfter returns the players who were moderated, or lost a token, since a change,
// in order. None can later appear before the last of them.
func (s *Store) ChangedAfter(ctx context.Context, change int64) ([]account.Account, error) {
	return query(ctx, s, scanAccount, findChanged, change)
}

// SettledChange returns the change up to which a server that starts has nothing
// to do, since no deleted player has a game left to cancel.
func (s *Store) SettledChange(ctx context.Context) (int64, error) {
	return s.number(ctx, findSettled)
}

// LastFinished returns the ids of so many of a player's finished games on each side.
func (s *Store) LastFinished(ctx context.Context, player string, limit int) ([]string, error) {
	return s.ids(ctx, findLastFinished, player, limit)
}

// UnwantedTournaments returns the running ones whose maker is banned or deleted.
func (s *Store) UnwantedTournaments(ctx context.Context) ([]string, error) {
	return s.ids(ctx, findUnwanted)
}

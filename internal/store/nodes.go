package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/room"
)

const (
	lively       = 10 * time.Minute // since a game's last change
	dealPatience = time.Second
)

// ownerLives is true of a row whose owner has a lease, by the database's clock.
const ownerLives = `EXISTS (SELECT FROM nodes WHERE nodes.id = owner AND lease_until > clock_timestamp())`

// Node returns this process's id in its cluster. No other will ever have it.
func (s *Store) Node() string {
	return s.node
}

// ifOwner makes an update of a game depend on this node's owning it.
func (s *Store) ifOwner(update string) string {
	if s.node == "" {
		return update
	}
	return update + ` AND owner = '` + s.node + `'`
}

// Renew extends this node's lease. It reports whether the lease had not lapsed,
// and returns the other nodes that have one, in order.
func (s *Store) Renew(ctx context.Context, lease time.Duration) (unbroken bool, others []string, err error) {
	var names string
	err = s.leases.db.QueryRowContext(ctx, `WITH
		live AS (SELECT id FROM nodes WHERE lease_until > clock_timestamp()),
		forgotten AS (DELETE FROM nodes WHERE id <> $1 AND lease_until < now() - interval '1 day'),
		renewed AS (INSERT INTO nodes (id, lease_until) VALUES ($1, clock_timestamp() + make_interval(secs => $2))
			ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until)
		SELECT count(*) FILTER (WHERE id = $1) > 0, coalesce(string_agg(id, ' ' ORDER BY id) FILTER (WHERE id <> $1), '') FROM live`,
		s.node, lease.Seconds()).Scan(&unbroken, &names)
	return unbroken, strings.Fields(names), err
}

// Resign ends this node's lease. It first deals its lively games out among the
// others, which spares them a commit for each; the rest they claim as needed.
func (s *Store) Resign(ctx context.Context) error {
	dealing, cancel := context.WithTimeout(ctx, dealPatience)
	defer cancel()
	now := time.Now()
	_, _ = s.leases.db.ExecContext(dealing, `UPDATE games SET owner = heirs[1 + number % cardinality(heirs)], taken_at = $2
		FROM (SELECT array_agg(id) AS heirs FROM nodes WHERE id <> $1 AND lease_until > clock_timestamp()) AS others
		WHERE heirs IS NOT NULL AND unfinished AND owner = $1 AND changed_at > $3`, s.node, now.UnixMilli(), now.Add(-lively).UnixMilli())
	_, err := s.leases.db.ExecContext(ctx, `DELETE FROM nodes WHERE id = $1`, s.node)
	return err
}

// ClaimGame makes this node a game's owner, unless that has a lease. It returns
// the owner, and when the game last changed hands: now, if it does so here. For
// no such game it is [room.ErrNotFound].
func (s *Store) ClaimGame(ctx context.Context, id string, now time.Time) (owner string, takenAt time.Time, err error) {
	return s.claimRow(ctx, "games", "id = $1", id, now)
}

// ClaimTournament is like ClaimGame, for a tournament that is running.
func (s *Store) ClaimTournament(ctx context.Context, id string) (owner string, err error) {
	owner, _, err = s.claimRow(ctx, "tournaments", "id = $1 AND status = 'RUNNING'", id, time.Now())
	return owner, err
}

func (s *Store) claimRow(ctx context.Context, table, condition, id string, now time.Time) (owner string, takenAt time.Time, err error) {
	for { // until no other node comes between the reading and the writing
		var lives bool
		found, err := query(ctx, s, func(rows *sql.Rows) (owner string, err error) {
			err = rows.Scan(&owner, &lives, instant{&takenAt})
			return owner, err
		}, `SELECT coalesce(owner, ''), `+ownerLives+`, taken_at FROM `+table+` WHERE `+condition, id)
		switch {
		case err != nil:
			return "", takenAt, err
		case len(found) == 0:
			return "", takenAt, room.ErrNotFound
		case lives || found[0] == s.node:
			return found[0], takenAt, nil
		case found[0] != "":
			takenAt = now
		}
		// The lock keeps the old owner from renewing, and then reading that the row
		// is still its own, before this has committed.
		claimed, err := query(ctx, s, scanString, `WITH lease AS MATERIALIZED (SELECT lease_until FROM nodes WHERE id = $3 FOR SHARE)
			UPDATE `+table+` SET owner = $2, taken_at = $4 WHERE `+condition+` AND coalesce(owner, '') = $3
			AND NOT EXISTS (SELECT FROM lease WHERE lease_until > clock_timestamp()) RETURNING owner`, id, s.node, found[0], takenAt.UnixMilli())
		if err != nil || len(claimed) > 0 {
			return s.node, takenAt, err
		}
	}
}

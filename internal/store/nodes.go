package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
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

// Lease is a node's right to own games.
type Lease struct {
	Node  string
	Until time.Time // by the database's clock
	Reach int       // how many nodes it hears, with itself
}

// Renew extends this node's lease, and reports whether it had not lapsed.
func (s *Store) Renew(ctx context.Context, lease time.Duration, reach int) (unbroken bool, err error) {
	err = s.durability.watch(true, func() error {
		return s.leases.db.QueryRowContext(ctx, `WITH
			forgotten AS (DELETE FROM nodes WHERE id <> $1 AND lease_until < now() - interval '1 day'),
			renewed AS (INSERT INTO nodes (id, lease_until, reach) VALUES ($1, clock_timestamp() + make_interval(secs => $2), $3)
				ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until, reach = $3)
			SELECT EXISTS (SELECT FROM nodes WHERE id = $1 AND lease_until > clock_timestamp())`,
			s.node, lease.Seconds(), reach).Scan(&unbroken)
	})
	return unbroken, err
}

// OtherLeases returns those that have not lapsed. It fails if a later release has
// migrated the database.
func (s *Store) OtherLeases(ctx context.Context) (leases []Lease, err error) {
	var format int64
	if err := s.leases.db.QueryRowContext(ctx, selectVersion).Scan(&format); err != nil {
		return nil, err
	}
	if err := s.checkFormat(format); err != nil {
		return nil, err
	}
	rows, err := s.leases.db.QueryContext(ctx,
		`SELECT id, lease_until, reach FROM nodes WHERE id <> $1 AND lease_until > clock_timestamp() ORDER BY id`, s.node)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var l Lease
		if err := rows.Scan(&l.Node, &l.Until, &l.Reach); err != nil {
			return nil, err
		}
		leases = append(leases, l)
	}
	return leases, rows.Err()
}

// ReleaseLease ends this node's lease. It first deals its lively games out among the
// others, which spares them a commit for each; the rest they claim as needed.
func (s *Store) ReleaseLease(ctx context.Context) error {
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
// no such game it is [game.ErrNotFound].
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
			return "", takenAt, game.ErrNotFound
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

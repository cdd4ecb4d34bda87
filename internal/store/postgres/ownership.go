package postgres

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// ownerHasLease is true of a row whose owner has a lease, by the database's clock.
const ownerHasLease = `EXISTS (SELECT FROM nodes WHERE nodes.id = owner AND lease_until > clock_timestamp())`

func (l *Leases) addClauses(c *sqldb.Clauses) {
	node := `'` + l.node + `'` // it has only letters and digits
	c.IfGameOwned = ` AND owner = ` + node
	c.IfGameNotOthers = ` AND (owner = ` + node + ` OR NOT ` + ownerHasLease + `)`
	// A tournament that is not running has no owner, so any node can resume it.
	c.SetTournamentOwner = `, owner = CASE WHEN $2 = 'RUNNING' THEN ` + node + ` END`
	c.IfTournamentOwned = ` AND owner = ` + node
}

// ClaimGame makes this node a game's owner, unless that has a lease. It returns
// the owner, and when the game last changed hands: now, if it does so here. For
// no such game it is [game.ErrNotFound].
func (l *Leases) ClaimGame(ctx context.Context, id string, now time.Time) (owner string, takenAt time.Time, err error) {
	c, err := l.claimRow(ctx, "games", "id = $1", id, now, game.ErrNotFound)
	return c.owner, c.takenAt, err
}

// ClaimTournament is like ClaimGame. It is [tournament.ErrNotFound] for one that is not running.
func (l *Leases) ClaimTournament(ctx context.Context, id string) (owner string, err error) {
	c, err := l.claimRow(ctx, "tournaments", "id = $1 AND status = 'RUNNING'", id, time.Now(), tournament.ErrNotFound)
	return c.owner, err
}

// ClaimLadder is like ClaimGame, for a ladder that has been created.
func (l *Leases) ClaimLadder(ctx context.Context) (owner string, err error) {
	c, err := l.claimRow(ctx, "tournaments", "id = $1", protocol.LadderTournament, time.Now(), tournament.ErrNotFound)
	return c.owner, err
}

// ReleaseLadder leaves the ladder with no owner, if it is this node's.
func (l *Leases) ReleaseLadder(ctx context.Context) error {
	return l.Read(ctx, func(ctx context.Context) error {
		_, err := l.db.Readers.ExecContext(ctx, `UPDATE tournaments SET owner = NULL WHERE id = $1 AND owner = $2`, protocol.LadderTournament, l.node)
		return err
	})
}

type claim struct {
	owner    string // or "" if the row has never had one
	hasLease bool
	takenAt  time.Time
}

func (l *Leases) claimRow(ctx context.Context, table, condition, id string, now time.Time, ifNone error) (claim, error) {
	for { // until no other node comes between the reading and the writing
		found, err := l.queryClaims(ctx, `SELECT coalesce(owner, ''), `+ownerHasLease+`, taken_at FROM `+table+` WHERE `+condition, id)
		if err != nil || len(found) == 0 {
			return claim{}, cmp.Or(err, ifNone)
		}
		c := found[0]
		if c.hasLease || c.owner == l.node {
			return c, nil
		}
		if c.owner != "" {
			c.takenAt = now
		}
		// The lock keeps the old owner from renewing, and then reading that the row
		// is still its own, before this has committed.
		claimed, err := l.queryClaims(ctx, `WITH lease AS MATERIALIZED (SELECT lease_until FROM nodes WHERE id = $3 FOR SHARE)
			UPDATE `+table+` SET owner = $2, taken_at = $4 WHERE `+condition+` AND coalesce(owner, '') = $3
			AND NOT EXISTS (SELECT FROM lease WHERE lease_until > clock_timestamp()) RETURNING owner, TRUE, taken_at`,
			id, l.node, c.owner, c.takenAt.UnixMilli())
		if err != nil || len(claimed) > 0 {
			c.owner = l.node
			return c, err
		}
	}
}

func (l *Leases) queryClaims(ctx context.Context, query string, args ...any) (claims []claim, err error) {
	err = l.Read(ctx, func(ctx context.Context) (err error) {
		claims, err = sqldb.Query(ctx, l.db.Readers, func(rows *sql.Rows) (c claim, err error) {
			var takenAt sql.NullInt64
			err = rows.Scan(&c.owner, &c.hasLease, &takenAt)
			c.takenAt = time.UnixMilli(takenAt.Int64)
			return c, err
		}, query, args...)
		return err
	})
	return claims, err
}

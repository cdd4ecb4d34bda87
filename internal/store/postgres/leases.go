package postgres

import (
	"context"
	"database/sql"
	"time"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

const (
	activeFor       = 10 * time.Minute // since a game's last change
	handoverTimeout = time.Second
)

// handOver divides among the other nodes, at time $2, the games of node $1 that have changed since $3.
const handOver = `UPDATE games SET owner = successors[1 + number % cardinality(successors)], taken_at = $2
	FROM (SELECT array_agg(id) AS successors FROM nodes WHERE id <> $1 AND lease_until > clock_timestamp()) AS others
	WHERE successors IS NOT NULL AND unfinished AND owner = $1 AND changed_at > $3`

// Leases is one node's lease, and its claims on games and tournaments.
type Leases struct {
	// Read runs work on one of the store's readers, and returns once what it read is
	// durable. It must be set before any claim.
	Read func(ctx context.Context, work func(context.Context) error) error

	db   *database
	node string
}

// Node returns this process's id in its cluster. No other will ever have it.
func (l *Leases) Node() string {
	return l.node
}

// Lease is a node's right to own games.
type Lease struct {
	Node  string
	Until time.Time // by the database's clock
	Reach int       // how many nodes it hears, with itself
}

// Renew extends this node's lease, and reports whether it had not expired.
func (l *Leases) Renew(ctx context.Context, lease time.Duration, reach int) (unbroken bool, err error) {
	err = l.db.durability.watch(true, func() error {
		return l.db.control.QueryRowContext(ctx, `WITH
			deleted AS (DELETE FROM nodes WHERE id <> $1 AND lease_until < now() - interval '1 day'),
			renewed AS (INSERT INTO nodes (id, lease_until, reach) VALUES ($1, clock_timestamp() + make_interval(secs => $2), $3)
				ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until, reach = $3)
			SELECT EXISTS (SELECT FROM nodes WHERE id = $1 AND lease_until > clock_timestamp())`,
			l.node, lease.Seconds(), reach).Scan(&unbroken)
	})
	return unbroken, err
}

// OtherLeases returns those that have not expired. It fails if a later release has
// migrated the database.
func (l *Leases) OtherLeases(ctx context.Context) ([]Lease, error) {
	var format int64
	if err := l.db.control.QueryRowContext(ctx, sqldb.SelectFormat).Scan(&format); err != nil {
		return nil, err
	}
	if err := l.db.checkFormat(format); err != nil {
		return nil, err
	}
	return sqldb.Query(ctx, l.db.control, func(rows *sql.Rows) (other Lease, err error) {
		err = rows.Scan(&other.Node, &other.Until, &other.Reach)
		return other, err
	}, `SELECT id, lease_until, reach FROM nodes WHERE id <> $1 AND lease_until > clock_timestamp() ORDER BY id`, l.node)
}

// ReleaseLease ends this node's lease. It first divides its active games among the
// others, which saves them a commit for each; the rest they claim as needed.
func (l *Leases) ReleaseLease(ctx context.Context) error {
	handover, cancel := context.WithTimeout(ctx, handoverTimeout)
	defer cancel()
	now := time.Now()
	_, _ = l.db.control.ExecContext(handover, handOver, l.node, now.UnixMilli(), now.Add(-activeFor).UnixMilli())
	_, err := l.db.control.ExecContext(ctx, `DELETE FROM nodes WHERE id = $1`, l.node)
	return err
}

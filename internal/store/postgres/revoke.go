package postgres

import (
	"context"
	"hash/fnv"
	"time"
)

// connectionLock is the key of a lock that all of a node's connections share. Whoever
// gets it alone knows that the node has none, and keeps it from making one.
func connectionLock(node string) int64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(node))
	return int64(hash.Sum64())
}

// IsConnected reports whether a node has a connection to the database. It is also true
// while another node asks the same, or revokes that one's lease.
func (l *Leases) IsConnected(ctx context.Context, node string) (connected bool, err error) {
	ctx, cancel := l.db.WithTimeout(ctx)
	defer cancel()
	err = l.db.Readers.QueryRowContext(ctx, `SELECT NOT pg_try_advisory_xact_lock($1)`, connectionLock(node)).Scan(&connected)
	return connected, err
}

// RevokeLease does what [Leases.ReleaseLease] does, for another node, unless that is
// connected. It returns how many games it has handed over.
func (l *Leases) RevokeLease(ctx context.Context, node string) (revoked bool, games int, err error) {
	ctx, cancel := l.db.WithTimeout(ctx)
	defer cancel()
	now := time.Now()
	err = l.db.Readers.QueryRowContext(ctx, `WITH
		revoked AS (DELETE FROM nodes WHERE id = $1 AND pg_try_advisory_xact_lock($4) RETURNING id),
		handed AS (`+handOver+` AND EXISTS (SELECT FROM revoked) RETURNING games.id)
		SELECT EXISTS (SELECT FROM revoked), count(*) FROM handed`,
		node, now.UnixMilli(), now.Add(-activeFor).UnixMilli(), connectionLock(node)).Scan(&revoked, &games)
	return revoked, games, err
}

// Package postgres is the store's backend for PostgreSQL: its locks, the durability of
// what is read, and a cluster's leases and ownership.
package postgres

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	maxReaders = 8

	// A process that freezes in mid-commit must not keep its rows from the node
	// that takes over, nor a dead one its lock from its successor.
	sessionSettings = `SET idle_in_transaction_session_timeout = '3s';
		SET client_min_messages = warning;
		SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`
)

// The refusals to share a database.
var (
	ErrNotAlone = errors.New("another tictactoe server is using it; several can share it only if each is started with --nats")
	ErrNotNode  = errors.New("a tictactoe server without --nats is using it; several can share it only if each is started with --nats")
)

// Open opens a database for one server, and creates or migrates its tables as needed.
func Open(ctx context.Context, url string) (*sqldb.DB, error) {
	d, err := serve(ctx, url, "", `SELECT pg_try_advisory_lock($1)`, ErrNotAlone)
	if err != nil {
		return nil, err
	}
	return &d.DB, nil
}

// OpenAsNode is like Open, for one node of a cluster.
func OpenAsNode(ctx context.Context, url string) (*sqldb.DB, *Leases, error) {
	node := strings.ToLower(rand.Text()[:12])
	d, err := serve(ctx, url, node, `SELECT pg_try_advisory_lock_shared($1)`, ErrNotNode)
	if err != nil {
		return nil, nil, err
	}
	leases := &Leases{db: d, node: node}
	leases.addClauses(&d.Clauses)
	d.durability.maxAge = confirmationLifetime // a node does not hear of other nodes' failed commits
	return &d.DB, leases, nil
}

// OpenShared opens a database that servers may have open. It takes no lock.
func OpenShared(ctx context.Context, url string) (*sqldb.DB, error) {
	d, err := newDatabase(url, "")
	if err != nil {
		return nil, err
	}
	ctx, cancel := d.WithTimeout(ctx)
	defer cancel()
	var ours bool
	var format int64
	err = d.Readers.QueryRowContext(ctx, `SELECT count(*) = 4 FROM pg_tables WHERE schemaname = current_schema()
		AND tablename IN ('server', 'games', 'tournaments', 'goose_db_version')`).Scan(&ours)
	if err == nil && ours {
		err = d.Readers.QueryRowContext(ctx, sqldb.SelectFormat).Scan(&format)
	}
	if err := cmp.Or(err, migrations.RequireLatest(format)); err != nil {
		_ = d.Close() // the first error says more
		return nil, err
	}
	return &d.DB, nil
}

// serve takes the serving lock on each connection that writes, so that nothing is ever
// written without it.
func serve(ctx context.Context, url, node, tryLock string, refusal error) (*database, error) {
	migrated := false
	d, err := newDatabase(url, node, func(ctx context.Context, d *database, conn *pgx.Conn) error {
		err := takeServingLock(ctx, conn, tryLock, refusal)
		if err != nil || !migrated {
			return err
		}
		var format int64 // a later release may have held the lock since the last connection
		if err := conn.QueryRow(ctx, sqldb.SelectFormat).Scan(&format); err != nil {
			return err
		}
		return d.checkFormat(format)
	})
	if err != nil {
		return nil, err
	}
	d.durability.markUnconfirmed() // the last process may have ended in mid-commit
	err = d.Writer.PingContext(ctx)
	if err == nil {
		err = d.migrate(ctx)
	}
	if err == nil {
		err = d.Readers.QueryRowContext(ctx, `SELECT id FROM server`).Scan(&d.ID)
	}
	if err != nil {
		_ = d.Close() // the first error says more
		return nil, err
	}
	migrated = true
	return d, nil
}

// takeServingLock waits a second, for a server that has just ended.
func takeServingLock(ctx context.Context, conn *pgx.Conn, tryLock string, refusal error) error {
	for range 10 {
		var locked bool
		err := conn.QueryRow(ctx, tryLock, servingLock).Scan(&locked)
		if err != nil || locked {
			return err
		}
		wait.Sleep(ctx, 100*time.Millisecond)
	}
	return refusal
}

// connectHook prepares a new connection.
type connectHook func(context.Context, *database, *pgx.Conn) error

// newDatabase connects only when a pool is first used. node is "" outside a cluster.
func newDatabase(url, node string, writerHooks ...connectHook) (*database, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil || strings.Contains(config.Database, "@") { // either may hold the password
		return nil, errors.New("it is not a URL such as postgres://user:password@host/database")
	}
	d := &database{settings: sessionSettings, durability: durability{maxAge: math.MaxInt64}}
	if node != "" {
		d.settings += fmt.Sprintf(`; SELECT pg_advisory_lock_shared(%d)`, connectionLock(node))
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, timeout)
	config.OnNotice = func(*pgconn.PgConn, *pgconn.Notice) { d.durability.warnings.Add(1) }
	d.control = d.newPool(config, 1)
	d.DB = sqldb.DB{
		Backend: d, Journal: noJournal{}, Clauses: sqldb.Clauses{SkipLocked: ` FOR UPDATE SKIP LOCKED`},
		Readers: d.newPool(config, maxReaders), Writer: d.newPool(config, 1, writerHooks...),
		LowPriorityReads: maxReaders / 2, Outdated: make(chan error, 1),
	}
	return d, nil
}

func (d *database) newPool(config *pgx.ConnConfig, size int, hooks ...connectHook) *sqldb.Pool {
	return sqldb.NewPool(stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, d.settings)
		for i := 0; err == nil && i < len(hooks); i++ {
			err = hooks[i](ctx, d, conn)
		}
		if err != nil {
			_ = conn.Close(ctx)
		}
		return err
	})), size)
}

package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// The keys of our advisory locks.
const (
	servingLock = applicationID<<8 + iota // a lone server's own, and shared by nodes
	migrationLock
	ratingLock
)

const (
	postgresReaders = 8

	// postgresPatience turns a database that has gone silent into one that fails.
	postgresPatience = 5 * time.Second

	// A process that freezes in mid-commit must not keep its rows from the node
	// that takes over, nor a vanished one its lock from its successor.
	sessionSettings = `SET idle_in_transaction_session_timeout = '3s';
		SET client_min_messages = warning;
		SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`
)

var (
	errOlderNodes = errors.New("this release must migrate it, but nodes of an older one are running: stop them all first")
	errNotAlone   = errors.New("another tictactoe server is using it; several can share it only if each is started with --nats")
	errNotNode    = errors.New("a tictactoe server without --nats is using it; several can share it only if each is started with --nats")
)

func (s *Store) openPostgres(ctx context.Context, url string) error {
	config, err := pgx.ParseConfig(url)
	if err != nil || strings.Contains(config.Database, "@") { // either may hold the password
		return errors.New("it is not a URL such as postgres://user:password@host/database")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresPatience
	}
	config.OnNotice = func(*pgconn.PgConn, *pgconn.Notice) { s.durability.warnings.Add(1) }
	s.durability.doubt() // the last process may have left a commit unconfirmed
	s.writer = postgresPool(config, 1, s.prepareWriter)
	s.readers = postgresPool(config, postgresReaders, nil)
	s.leases = postgresPool(config, 1, nil)
	if err := s.writer.db.PingContext(ctx); err != nil {
		return err
	}
	if err := s.migratePostgres(ctx); err != nil {
		return err
	}
	return s.readers.db.QueryRowContext(ctx, `SELECT id FROM server`).Scan(&s.id)
}

// postgresPool calls then, if set, on each new connection.
func postgresPool(config *pgx.ConnConfig, size int, then func(context.Context, *pgx.Conn) error) *statements {
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, sessionSettings)
		if err == nil && then != nil {
			err = then(ctx, conn)
		}
		if err != nil {
			_ = conn.Close(ctx)
		}
		return err
	}))
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return &statements{db: db}
}

// prepareWriter checks the format on each connection but the first, since a later
// release may have held the lock in between.
func (s *Store) prepareWriter(ctx context.Context, conn *pgx.Conn) error {
	if err := s.lockOthersOut(ctx, conn); err != nil || s.id == "" {
		return err
	}
	var format int64
	if err := conn.QueryRow(ctx, selectVersion).Scan(&format); err != nil {
		return err
	}
	return s.checkFormat(format)
}

// Outdated gives the reason to stop, if a later release has migrated the database.
func (s *Store) Outdated() <-chan error {
	return s.outdated
}

func (s *Store) checkFormat(format int64) error {
	if format <= latestFormat("postgres") {
		return nil
	}
	err := errNewer(format, latestFormat("postgres"))
	select {
	case s.outdated <- fmt.Errorf("cannot go on using the database: %w", err):
	default:
	}
	return err
}

// lockOthersOut takes the lock on the connection that writes, so that nothing is
// ever written without it. It waits a moment for a server that has just ended.
func (s *Store) lockOthersOut(ctx context.Context, conn *pgx.Conn) error {
	try, refusal := `SELECT pg_try_advisory_lock($1)`, errNotAlone
	if s.node != "" {
		try, refusal = `SELECT pg_try_advisory_lock_shared($1)`, errNotNode
	}
	for range 10 {
		var locked bool
		if err := conn.QueryRow(ctx, try, servingLock).Scan(&locked); err != nil || locked {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return refusal
}

// migratePostgres has nodes that start together take turns.
func (s *Store) migratePostgres(ctx context.Context) (err error) {
	turn, err := s.leases.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer turn.Close()
	if _, err := turn.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, migrationLock); err != nil {
		return err
	}
	defer func() {
		_, unlockErr := turn.ExecContext(ctx, `SELECT pg_advisory_unlock($1)`, migrationLock)
		err = errors.Join(err, unlockErr)
	}()

	var tables, marks, version int64
	err = turn.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE tablename IN ('server', 'games', 'tournaments'))
		FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'goose_db_version'`).Scan(&tables, &marks)
	if err == nil && tables > 0 {
		if marks < 3 {
			return errForeign
		}
		err = turn.QueryRowContext(ctx, selectVersion).Scan(&version)
	}
	if err == nil && version > 0 && version < latestFormat("postgres") {
		err = awaitNoLease(ctx, turn)
	}
	if err != nil {
		return err
	}
	return migrate(ctx, s.readers.db, goose.DialectPostgres, "postgres", version)
}

// awaitNoLease gives the leases of nodes that were killed the time to lapse.
func awaitNoLease(ctx context.Context, conn *sql.Conn) error {
	for range 50 {
		var held bool
		err := conn.QueryRowContext(ctx, `SELECT EXISTS (SELECT FROM nodes WHERE lease_until > clock_timestamp())`).Scan(&held)
		if err != nil || !held {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return errOlderNodes
}

// patiently bounds the wait for PostgreSQL. A file needs no bound.
func (s *Store) patiently(ctx context.Context) (context.Context, context.CancelFunc) {
	if !s.postgres {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, postgresPatience)
}

package postgres

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/wait"
)

//go:embed migrations
var migrationFiles embed.FS

var migrations = sqldb.Migrations{Files: migrationFiles, Dialect: goose.DialectPostgres}

var errOlderNodes = errors.New("this release must migrate it, but nodes of an older one are running: stop them all first")

// migrate holds a lock, so that nodes that start together take turns.
func (d *database) migrate(ctx context.Context) (err error) {
	conn, err := d.control.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, migrationLock); err != nil {
		return err
	}
	defer func() {
		_, unlockErr := conn.ExecContext(ctx, `SELECT pg_advisory_unlock($1)`, migrationLock)
		err = errors.Join(err, unlockErr)
	}()

	var tables, ours, format int64
	err = conn.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE tablename IN ('server', 'games', 'tournaments'))
		FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'goose_db_version'`).Scan(&tables, &ours)
	if err == nil && tables > 0 {
		if ours < 3 {
			return sqldb.ErrForeign
		}
		err = conn.QueryRowContext(ctx, sqldb.SelectFormat).Scan(&format)
	}
	if err == nil && format > 0 && format < migrations.Latest() {
		err = awaitNoLease(ctx, conn)
	}
	if err != nil {
		return err
	}
	return migrations.Up(ctx, d.Readers.DB, format)
}

// awaitNoLease gives the leases of nodes that were killed the time to expire.
func awaitNoLease(ctx context.Context, conn *sql.Conn) error {
	for range 50 {
		var held bool
		err := conn.QueryRowContext(ctx, `SELECT EXISTS (SELECT FROM nodes WHERE lease_until > clock_timestamp())`).Scan(&held)
		if err != nil || !held {
			return err
		}
		wait.Sleep(ctx, 100*time.Millisecond)
	}
	return errOlderNodes
}

// checkFormat also reports a later release's format on Outdated.
func (d *database) checkFormat(format int64) error {
	err := migrations.RefuseNewer(format)
	if err != nil {
		select {
		case d.Outdated <- fmt.Errorf("cannot go on using the database: %w", err):
		default:
		}
	}
	return err
}

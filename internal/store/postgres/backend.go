package postgres

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

// timeout turns a database that has gone silent into one that fails.
const timeout = 5 * time.Second

// The keys of our advisory locks. A [sqldb.Lock] is added to lockBase too.
const (
	lockBase      = 0x54545454 << 8
	servingLock   = lockBase // a lone server's own, and shared by nodes
	migrationLock = lockBase + 1
)

// database implements [sqldb.Backend].
type database struct {
	sqldb.DB
	control    *sqldb.Pool // a connection for leases and migrations, so that no load delays them
	settings   string      // SQL that each new connection runs
	durability durability
}

func (d *database) Transact(ctx context.Context, apply func(*sqldb.Tx) error) error {
	var probed bool
	return d.Writer.Transact(ctx, func(tx *sqldb.Tx) error {
		err := apply(tx)
		if err != nil || d.Durable() {
			return err
		}
		probed = true
		return d.Probe(tx)
	}, func(tx *sql.Tx) error { return d.durability.watch(probed, tx.Commit) })
}

// Probe takes a row lock that nodes can share. It is logged, so the commit waits for a standby.
func (*database) Probe(tx *sqldb.Tx) error {
	return tx.Run(`SELECT FROM server FOR KEY SHARE`)
}

func (*database) Lock(tx *sqldb.Tx, lock sqldb.Lock) error {
	return tx.Run(`SELECT pg_advisory_xact_lock($1)`, int64(lockBase+lock))
}

func (d *database) Durable() bool { return d.durability.confirmed() }

func (*database) WithTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, timeout)
}

func (*database) Maintain(context.Context) {}

func (d *database) Close() error {
	return errors.Join(d.control.Close(), d.Readers.Close(), d.Writer.Close())
}

// noJournal holds nothing, so every move is written to its game's row.
type noJournal struct{}

func (noJournal) Latest(string) (sqldb.Progress, bool) { return sqldb.Progress{}, true }
func (noJournal) Seq(string) int                       { return 0 }
func (noJournal) Add(string, sqldb.Progress)           {}
func (noJournal) Remove(string)                        {}

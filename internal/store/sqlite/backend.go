package sqlite

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

// probeBytes is more than any one change needs, so that a nearly full disk fails a probe.
const probeBytes = 64 << 10

// database implements [sqldb.Backend].
type database struct {
	sqldb.DB
	path    string
	file    os.FileInfo // as it was opened
	journal *journal
}

func (d *database) Transact(ctx context.Context, apply func(*sqldb.Tx) error) error {
	// SQLite would go on writing to a deleted file, and lose it all at the end.
	if now, err := os.Stat(d.path); err != nil || !os.SameFile(now, d.file) {
		return fmt.Errorf("%s has been moved or deleted", d.path)
	}
	err := d.Writer.Transact(ctx, func(tx *sqldb.Tx) error {
		if err := apply(tx); err != nil {
			return err
		}
		return d.journal.write(tx)
	}, (*sql.Tx).Commit)
	d.journal.endTransaction(err == nil)
	return err
}

// Maintain frees the memory of games that were left in play, whose lines a quiet
// server would take days to overwrite. If it fails, the next call tries again.
func (d *database) Maintain(ctx context.Context) {
	if !d.journal.idle() {
		return
	}
	if err := d.Transact(ctx, d.journal.updateAllRows); err == nil {
		d.journal.release()
	}
}

func (*database) Probe(tx *sqldb.Tx) error {
	probe := make([]byte, probeBytes)
	rand.Read(probe) // SQLite skips a write that changes nothing
	return tx.Run(`UPDATE server SET probe = $1`, probe)
}

// Lock has nothing to do, since a transaction locks the whole file.
func (*database) Lock(*sqldb.Tx, sqldb.Lock) error { return nil }

func (*database) Durable() bool { return true }

// WithTimeout sets none, since a file cannot stop answering as a network can.
func (*database) WithTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return ctx, func() {}
}

// Close closes the writer last, so that it moves SQLite's log into the file.
func (d *database) Close() error {
	return errors.Join(d.Readers.Close(), d.Writer.Close())
}

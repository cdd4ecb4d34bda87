// Package sqlite is the store's backend for one file: its lock, its journal of moves,
// and its backup.
package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

const (
	applicationID = 0x54545454 // as set by the first migration
	maxReaders    = 4

	// syncOptions are for every connection that writes. On macOS, only fullfsync
	// makes the drive empty its cache.
	syncOptions = "&_synchronous=FULL&_pragma=fullfsync(1)&_pragma=checkpoint_fullfsync(1)"

	// Another program's lock on the file is waited for briefly, and then counts
	// as an outage. No mode creates the file if it has been deleted.
	writerOptions = "mode=rw&_busy_timeout=2000&_journal_mode=WAL&_foreign_keys=1&_txlock=immediate" + syncOptions
	readerOptions = "mode=ro&_busy_timeout=2000"
	formatOptions = "mode=rw&_busy_timeout=2000" + syncOptions

	// A busy server leaves few gaps between its commits, so this waits longer.
	sharedOptions = "mode=rw&_busy_timeout=20000&_foreign_keys=1&_txlock=immediate&_pragma=secure_delete(1)" + syncOptions
)

//go:embed migrations
var migrationFiles embed.FS

var migrations = sqldb.Migrations{Files: migrationFiles, Dialect: goose.DialectSQLite3}

// A sync need not save a file's timestamps. Where there is no fdatasync, SQLite keeps to fsync.
func init() {
	_, _ = sqlite.Fdatasync(true)
}

// Open opens a file for one server, and creates or migrates it as needed.
func Open(ctx context.Context, path string) (*sqldb.DB, error) {
	path, lock, err := lockFile(path)
	if err != nil {
		return nil, err
	}
	d, err := connect(ctx, path, writerOptions, prepareToServe)
	if err != nil {
		_ = lock.Unlock() // the first error says more
		return nil, err
	}
	d.Backend = locked{d, lock}
	return &d.DB, nil
}

// OpenShared opens a file that a server may have open. It does not read that server's journal.
func OpenShared(ctx context.Context, path string) (*sqldb.DB, error) {
	d, err := connect(ctx, path, sharedOptions, func(_ context.Context, _ *database, format int64) error {
		return migrations.RequireLatest(format)
	})
	if err != nil {
		return nil, err
	}
	return &d.DB, nil
}

// locked is a database that this process alone serves.
type locked struct {
	*database
	lock *flock.Flock
}

// Close leaves every game whole in its row, for other programs that read the file.
func (l locked) Close() error {
	_ = l.Transact(context.Background(), applyStoredJournal) // if it fails, the next start does it
	return errors.Join(l.database.Close(), l.lock.Unlock())
}

// connect opens the pools and calls prepare with the file's format. On failure it closes them.
func connect(ctx context.Context, path, options string, prepare func(context.Context, *database, int64) error) (*database, error) {
	file, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	readers, readersErr := newPool(path, readerOptions, maxReaders)
	writer, writerErr := newPool(path, options, 1)
	if err := cmp.Or(readersErr, writerErr); err != nil {
		return nil, err
	}
	d := &database{path: path, file: file, journal: newJournal()}
	d.DB = sqldb.DB{
		Backend: d, Journal: d.journal, Readers: readers, Writer: writer,
		Clauses:          sqldb.Clauses{RevisionIndex: ` INDEXED BY tournament_revisions`}, // SQLite would choose the unique index
		LowPriorityReads: max(1, min(maxReaders/2, runtime.GOMAXPROCS(0)-1)),               // reads use our own cores, so one is left for moves
	}
	format, err := readFormat(ctx, path)
	if err == nil {
		err = prepare(ctx, d, format)
	}
	if err != nil {
		_ = d.Close() // the first error says more
		return nil, err
	}
	return d, nil
}

// newPool takes an absolute path, and connects only when it is first used.
func newPool(path, options string, size int) (*sqldb.Pool, error) {
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // a Windows drive needs the slash too
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String())
	if err != nil {
		return nil, err
	}
	return sqldb.NewPool(db, size), nil
}

// readFormat refuses another program's database. It changes nothing, but its connection
// may write, since SQLite must first undo any transaction that a crash has left.
func readFormat(ctx context.Context, path string) (format int64, err error) {
	db, err := newPool(path, formatOptions, 1)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	var application, tables int64
	err = db.QueryRowContext(ctx, `SELECT application_id,
		(SELECT count(*) FROM sqlite_schema WHERE name NOT IN ('goose_db_version', 'sqlite_sequence'))
		FROM pragma_application_id`).Scan(&application, &tables)
	switch {
	case err != nil, application == 0 && tables == 0:
		return 0, err
	case application != applicationID:
		return 0, sqldb.ErrForeign
	}
	err = db.QueryRowContext(ctx, sqldb.SelectFormat).Scan(&format)
	return format, err
}

func prepareToServe(ctx context.Context, d *database, format int64) error {
	if err := migrations.Up(ctx, d.Writer.DB, format); err != nil {
		return err
	}
	if err := d.Transact(ctx, applyStoredJournal); err != nil {
		return err
	}
	// Writing finds out now, not at the first move, that the file is read-only.
	return d.Writer.QueryRowContext(ctx, `UPDATE server SET probe = NULL RETURNING id`).Scan(&d.ID)
}

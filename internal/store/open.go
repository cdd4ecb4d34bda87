package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // registers the driver
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	applicationID = 0x54545454 // as set by the first migration
	maxReaders    = 4

	// Another program's lock on the file is waited out briefly, and then counts
	// as an outage. Neither mode creates the file, should it vanish.
	writerOptions = "mode=rw&_busy_timeout=2000&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate"
	readerOptions = "mode=ro&_busy_timeout=2000"
)

// Open opens the database in a file, which it creates or migrates as needed. It
// refuses, untouched, one that another server has open, that a later release
// wrote, or that is not ours. Its errors are one line and name the file.
func Open(ctx context.Context, path string) (*Store, error) {
	if path == "" || path == ":memory:" || strings.Contains(path, "://") {
		return nil, errors.New("the database must be the path of an SQLite file")
	}
	s := &Store{reads: make(chan func()), writes: make(chan write), stopped: make(chan struct{})}
	err := s.claim(path)
	if err == nil {
		if err = s.connect(ctx); err != nil {
			_ = s.Close() // the first error says more
		}
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the database %s: %w", path, err)
	}
	return s, nil
}

// claim makes sure of the file, and locks other servers out of it.
func (s *Store) claim(path string) (err error) {
	// A file in use is not opened here: closing it would drop the locks that
	// SQLite holds on it anywhere in this process.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return err
		}
	}
	if s.path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	if s.path, err = filepath.Abs(s.path); err != nil {
		return err
	}
	if s.file, err = os.Stat(s.path); err != nil {
		return err
	}
	if !s.file.Mode().IsRegular() {
		return errors.New("it is not a file")
	}
	if _, err := os.Stat(s.path + ".lock"); err != nil && !couldBeSQLite(s.path) {
		return errors.New("it is not an SQLite database") // and gets no lock file beside it
	}
	s.lock = flock.New(s.path + ".lock")
	locked, err := s.lock.TryLock()
	if err == nil && !locked {
		return errors.New("another tictactoe server is using it")
	}
	return err
}

func couldBeSQLite(path string) bool {
	const magic = "SQLite format 3\x00"
	file, err := os.Open(path)
	if err != nil {
		return true // SQLite will say what is wrong
	}
	defer file.Close()
	head := make([]byte, len(magic))
	n, _ := file.Read(head)
	return n == 0 || string(head) == magic
}

func (s *Store) connect(ctx context.Context) (err error) {
	if s.readers, err = s.pool(readerOptions, maxReaders); err != nil {
		return err
	}
	if s.writer, err = s.pool(writerOptions, 1); err != nil {
		return err
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	migrator, err := goose.NewProvider(goose.DialectSQLite3, s.writer.db, files)
	if err != nil {
		return err
	}
	known := migrator.ListSources()
	if err := s.checkOurs(ctx, known[len(known)-1].Version); err != nil {
		return err
	}
	if _, err := migrator.Up(ctx); err != nil {
		return err
	}
	if err := s.inTransaction(ctx, foldJournal); err != nil {
		return err
	}
	s.journal = newJournal()
	// Writing finds out now, not at the first move, that the file is read-only.
	return s.writer.db.QueryRowContext(ctx, `UPDATE server SET probe = NULL RETURNING id`).Scan(&s.id)
}

// pool connects only when it is first used.
func (s *Store) pool(options string, size int) (*statements, error) {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(s.path), "/") // a Windows drive needs the slash too
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return &statements{db: db}, nil
}

// checkOurs only reads.
func (s *Store) checkOurs(ctx context.Context, latest int64) error {
	var application, tables, version int64
	err := s.readers.db.QueryRowContext(ctx, `SELECT application_id,
		(SELECT count(*) FROM sqlite_schema WHERE name NOT IN ('goose_db_version', 'sqlite_sequence'))
		FROM pragma_application_id`).Scan(&application, &tables)
	switch {
	case err != nil:
		return err
	case application == 0 && tables == 0:
		return nil
	case application != applicationID:
		return errors.New("it belongs to another program")
	}
	if err := s.readers.db.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version); err != nil {
		return err
	}
	if version > latest {
		return fmt.Errorf("a newer tictactoe wrote it (format %d; this one reads up to %d): upgrade", version, latest)
	}
	return nil
}

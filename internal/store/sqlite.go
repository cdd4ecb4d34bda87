package store

import (
	"context"
	"database/sql"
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

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

const (
	applicationID = 0x54545454 // as set by the first migration
	maxReaders    = 4

	// syncOptions are for every connection that writes. On macOS, only fullfsync
	// makes the drive empty its cache.
	syncOptions = "&_synchronous=FULL&_pragma=fullfsync(1)&_pragma=checkpoint_fullfsync(1)"

	// Another program's lock on the file is waited out briefly, and then counts
	// as an outage. Neither mode creates the file, should it vanish.
	writerOptions = "mode=rw&_busy_timeout=2000&_journal_mode=WAL&_foreign_keys=1&_txlock=immediate" + syncOptions
	readerOptions = "mode=ro&_busy_timeout=2000"
)

func (s *Store) openSQLite(ctx context.Context, path string) error {
	if err := s.claim(path); err != nil {
		return err
	}
	return s.connect(ctx)
}

// claim makes sure of the file, and locks other servers out of it.
func (s *Store) claim(path string) (err error) {
	// A file in use is not opened here: closing it would drop the locks that
	// SQLite holds on it anywhere in this process.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := createEmpty(path); err != nil {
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

// createEmpty creates a file durably. It never truncates, since another server may
// have created the file a moment ago.
func createEmpty(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomicfile.SyncFolder(filepath.Dir(target))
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
	version, err := s.sqliteVersion(ctx)
	if err != nil {
		return err
	}
	if err := migrate(ctx, s.writer.db, goose.DialectSQLite3, "sqlite", version); err != nil {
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

// sqliteVersion refuses another program's database, and only reads.
func (s *Store) sqliteVersion(ctx context.Context) (version int64, err error) {
	var application, tables int64
	err = s.readers.db.QueryRowContext(ctx, `SELECT application_id,
		(SELECT count(*) FROM sqlite_schema WHERE name NOT IN ('goose_db_version', 'sqlite_sequence'))
		FROM pragma_application_id`).Scan(&application, &tables)
	switch {
	case err != nil, application == 0 && tables == 0:
		return 0, err
	case application != applicationID:
		return 0, errForeign
	}
	err = s.readers.db.QueryRowContext(ctx, selectVersion).Scan(&version)
	return version, err
}

// checkInPlace notices a file that has gone. SQLite would go on writing to it, and
// lose it all at the end.
func (s *Store) checkInPlace() error {
	if s.postgres {
		return nil
	}
	if now, err := os.Stat(s.path); err != nil || !os.SameFile(now, s.file) {
		return fmt.Errorf("%s has been moved or deleted", s.path)
	}
	return nil
}

package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"strings"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

const selectVersion = `SELECT coalesce(max(version_id), 0) FROM goose_db_version`

// notAPath is what was meant for a database server, and may hold a password.
var notAPath = regexp.MustCompile(`://|^postgres(ql)?:|(^|\s)(host|dbname|password)=`)

var errForeign = errors.New("it belongs to another program")

// Open opens an SQLite file or a PostgreSQL URL for one server, and creates or
// migrates its tables as needed. It refuses, untouched, a database that another
// server has open, that a later release wrote, or that is not ours. Its errors
// are one line and name the database.
func Open(ctx context.Context, location string) (*Store, error) {
	return open(ctx, location, "")
}

// OpenAsNode is like Open, but shares PostgreSQL with the other nodes of a
// cluster. It changes only the games and tournaments that it has claimed.
func OpenAsNode(ctx context.Context, location string) (*Store, error) {
	if !IsPostgres(location) {
		return nil, errors.New("the nodes of a cluster need a postgres:// database")
	}
	return open(ctx, location, strings.ToLower(rand.Text()[:12]))
}

func open(ctx context.Context, location, node string) (*Store, error) {
	return openWith(location, node, func(s *Store) error {
		if s.postgres {
			return s.openPostgres(ctx, location)
		}
		return s.openSQLite(ctx, location)
	})
}

func openWith(location, node string, connect func(*Store) error) (*Store, error) {
	s := &Store{postgres: IsPostgres(location), node: node, reads: make(chan func()), writes: make(chan write), stopped: make(chan struct{}), outdated: make(chan error, 1)}
	if !s.postgres && (location == "" || location == ":memory:" || notAPath.MatchString(location)) {
		return nil, errors.New("the database must be the path of an SQLite file, or a postgres:// URL")
	}
	err := connect(s)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		_ = s.Close() // the first error says more
		return nil, fmt.Errorf("cannot use the database %s: %s", Name(location), strings.Join(strings.Fields(err.Error()), " "))
	}
	return s, nil
}

// IsPostgres reports whether a location is the URL of a PostgreSQL database.
func IsPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Name returns a location without any password, for messages and logs.
func Name(location string) string {
	if !IsPostgres(location) {
		return location
	}
	u, err := url.Parse(location)
	if err != nil || strings.Contains(u.Path+u.Fragment, "@") { // a password with an unescaped / or #
		return "postgres://…"
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// migrate brings a database from its version to that of the files in a folder.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, folder string, version int64) error {
	files, err := fs.Sub(migrations, "migrations/"+folder)
	if err != nil {
		return err
	}
	migrator, err := goose.NewProvider(dialect, db, files)
	if err != nil {
		return err
	}
	known := migrator.ListSources()
	if latest := known[len(known)-1].Version; version > latest {
		return errNewer(version, latest)
	}
	_, err = migrator.Up(ctx)
	return err
}

// latestFormat returns the number of the last migration in a folder.
func latestFormat(folder string) int64 {
	files, _ := fs.ReadDir(migrations, "migrations/"+folder) // they are embedded, and sorted by name
	format, _ := goose.NumericComponent(files[len(files)-1].Name())
	return format
}

func errNewer(version, latest int64) error {
	return fmt.Errorf("a newer tictactoe wrote it (format %d; this one reads up to %d): upgrade", version, latest)
}

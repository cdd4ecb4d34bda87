package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/internal/store/postgres"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/store/sqlite"
)

// notAPath matches what was meant for a database server, and may hold a password.
var notAPath = regexp.MustCompile(`^(:memory:)?$|://|^postgres(ql)?:|(^|\s)(host|dbname|password)=`)

type opener func(ctx context.Context, location string) (*sqldb.DB, error)

// Open opens an SQLite file or a PostgreSQL URL for one server, and creates or
// migrates its tables as needed. It refuses, untouched, a database that another
// server has open, that a later release wrote, or that is not ours. Its errors
// are one line and name the database.
func Open(ctx context.Context, location string) (*Store, error) {
	return open(ctx, location, sqlite.Open, postgres.Open)
}

// OpenAsNode is like Open, but shares PostgreSQL with the other nodes of a
// cluster. It changes only the games and tournaments that it has claimed.
func OpenAsNode(ctx context.Context, location string) (*Store, error) {
	if !IsPostgres(location) {
		return nil, errors.New("the nodes of a cluster need a postgres:// database")
	}
	db, leases, err := postgres.OpenAsNode(ctx, location)
	if err != nil {
		return nil, cannotUse(location, err)
	}
	s := New(db)
	s.Leases, leases.Read = leases, s.read
	return s, nil
}

// OpenShared runs work on a database that servers may be using too. It locks none
// out, creates and migrates nothing, and leaves the journal alone. So work must
// neither load nor save a game: the row of an unfinished one may be behind.
func OpenShared(ctx context.Context, location string, work func(*Store) error) (err error) {
	s, err := open(ctx, location, sqlite.OpenShared, postgres.OpenShared)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	running.Go(func() { s.Run(ctx) })
	return work(s)
}

func open(ctx context.Context, location string, openFile, openURL opener) (*Store, error) {
	connect := openFile
	if IsPostgres(location) {
		connect = openURL
	} else if notAPath.MatchString(location) {
		return nil, errors.New("the database must be the path of an SQLite file, or a postgres:// URL")
	}
	db, err := connect(ctx, location)
	if err != nil {
		return nil, cannotUse(location, err)
	}
	return New(db), nil
}

func cannotUse(location string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot use the database %s: %s", Name(location), oneLine(err))
}

func oneLine(err error) string {
	return strings.Join(strings.Fields(err.Error()), " ")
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

package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/jackc/pgx/v5"
)

// A busy server leaves few gaps between its commits, so this waits longer.
const besideOptions = "mode=rw&_busy_timeout=20000&_foreign_keys=1&_txlock=immediate&_pragma=secure_delete(1)" + syncOptions

// OpenShared has work use a database that servers may be using too. It locks none
// out, creates and migrates nothing, and leaves the journal alone. So work must
// neither load nor save a game: the row of an unfinished one may be behind.
func OpenShared(ctx context.Context, location string, work func(*Store) error) (err error) {
	s, err := openWith(location, "", func(s *Store) error { return s.connectBeside(ctx, location) })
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

func (s *Store) connectBeside(ctx context.Context, location string) error {
	connect, folder := s.besideSQLite, "sqlite"
	if s.postgres {
		connect, folder = s.besidePostgres, "postgres"
	}
	version, err := connect(ctx, location)
	if err != nil {
		return err
	}
	switch latest := latestFormat(folder); {
	case version == 0:
		return errors.New("no tictactoe server has used it")
	case version < latest:
		return errors.New("an older tictactoe wrote it: start this one's server on it first")
	case version > latest:
		return errNewer(version, latest)
	}
	return nil
}

func (s *Store) besideSQLite(ctx context.Context, path string) (version int64, err error) {
	if s.file, err = os.Stat(path); err != nil {
		return 0, err
	}
	if s.path, err = filepath.Abs(path); err != nil {
		return 0, err
	}
	if s.readers, err = s.pool(readerOptions, 1); err != nil {
		return 0, err
	}
	if s.writer, err = s.pool(besideOptions, 1); err != nil {
		return 0, err
	}
	return s.sqliteVersion(ctx)
}

func (s *Store) besidePostgres(ctx context.Context, url string) (version int64, err error) {
	config, err := pgx.ParseConfig(url)
	if err != nil { // whose text may hold the password
		return 0, errors.New("it is not a URL such as postgres://user:password@host/database")
	}
	s.readers, s.writer = postgresPool(config, 1, nil), postgresPool(config, 1, nil)
	ctx, cancel := s.patiently(ctx)
	defer cancel()
	var ours bool
	err = s.readers.db.QueryRowContext(ctx, `SELECT count(*) = 4 FROM pg_tables WHERE schemaname = current_schema()
		AND tablename IN ('server', 'games', 'tournaments', 'goose_db_version')`).Scan(&ours)
	if err == nil && ours {
		err = s.readers.db.QueryRowContext(ctx, selectVersion).Scan(&version)
	}
	return version, err
}

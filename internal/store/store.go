// Package store keeps players and games in SQLite or PostgreSQL.
//
// One goroutine writes. It commits whatever has queued up as one transaction,
// so that many rooms share the cost of a sync to disk.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/gofrs/flock"
	"golang.org/x/sync/singleflight"
)

// Store is an open database. Its methods may be called concurrently, while Run is
// running.
type Store struct {
	// Committed, if set before Run, is told of each group of writes.
	Committed func(writes int, took time.Duration, err error)

	id      string
	writer  *statements
	readers *statements

	// Of SQLite.
	path    string
	file    os.FileInfo // to notice that path has come to mean another file
	lock    *flock.Flock
	journal *journal

	// Of PostgreSQL.
	postgres   bool
	node       string      // this process's id in a cluster, or ""
	leases     *statements // a connection of their own, so that no load delays them
	durability durability
	outdated   chan error // gets the reason if a later release has migrated the database

	reads      chan func()
	writes     chan write
	stopped    chan struct{}
	lastCommit atomic.Pointer[commitResult]
	probing    singleflight.Group

	lowPriority     chan struct{} // holds a token for each such read under way
	lowPriorityOnce sync.Once
}

// ID returns a short name for this database that never changes.
func (s *Store) ID() string {
	return s.id
}

// Close releases the database. Run must have returned.
func (s *Store) Close() error {
	var errs []error
	for _, pool := range []*statements{s.leases, s.readers, s.writer} { // the last to close folds the log into the file
		if pool != nil {
			errs = append(errs, pool.db.Close())
		}
	}
	if s.lock != nil {
		errs = append(errs, s.lock.Unlock())
	}
	return errors.Join(errs...)
}

// statements is a pool of connections that parses each query once.
type statements struct {
	db       *sql.DB
	prepared sync.Map // query to *sql.Stmt
}

func (s *statements) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt, ok := s.prepared.Load(query); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := s.db.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	if first, raced := s.prepared.LoadOrStore(query, stmt); raced {
		return first.(*sql.Stmt), stmt.Close()
	}
	return stmt, nil
}

// query reads every row of a result with scan. A reader does the work: SQLite
// needs a deep stack, which every room would otherwise grow and keep.
func query[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), text string, args ...any) (all []T, err error) {
	ctx, cancel := s.patiently(ctx)
	defer cancel()
	release, err := s.admitRead(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	done := make(chan struct{})
	select {
	case s.reads <- func() {
		defer close(done)
		all, err = readRows(context.WithoutCancel(ctx), s, scan, text, args)
	}:
		<-done
		if err == nil {
			err = s.awaitDurable(ctx)
		}
		if err != nil {
			return nil, err
		}
		return all, nil
	case <-s.stopped:
		return nil, errStopped
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *Store) read(ctx context.Context) {
	for {
		select {
		case read := <-s.reads:
			read()
		case <-ctx.Done():
			return
		}
	}
}

func readRows[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), text string, args []any) ([]T, error) {
	ctx, cancel := s.patiently(ctx)
	defer cancel()
	mendText(args)
	stmt, err := s.readers.prepare(ctx, text)
	if err != nil {
		return nil, fmt.Errorf("read the database: %w", err)
	}
	rows, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return nil, fmt.Errorf("read the database: %w", err)
	}
	defer rows.Close()

	var all []T
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// mendText replaces NUL and invalid UTF-8, for which PostgreSQL would fail a whole
// group of writes.
func mendText(args []any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok && (strings.Contains(text, "\x00") || !utf8.ValidString(text)) {
			args[i] = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
		}
	}
}

func scanString(rows *sql.Rows) (text string, err error) {
	err = rows.Scan(&text)
	return text, err
}

package store

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

type lowPriorityKey struct{}

// LowPriority marks the reads made with a context as ones that no player waits
// for. Together they use at most half of the connections.
func LowPriority(ctx context.Context) context.Context {
	return context.WithValue(ctx, lowPriorityKey{}, true)
}

// query reads every row of a result with scan.
func query[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), text string, args ...any) (all []T, err error) {
	err = s.read(ctx, func(ctx context.Context) (err error) {
		all, err = sqldb.Query(ctx, s.db.Readers, scan, text, args...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// queryOne returns the first row of a result, or the error ifNone.
func queryOne[T any](ctx context.Context, s *Store, ifNone error, scan func(*sql.Rows) (T, error), text string, args ...any) (row T, _ error) {
	rows, err := query(ctx, s, scan, text, args...)
	if len(rows) == 0 {
		return row, cmp.Or(err, ifNone)
	}
	return rows[0], nil
}

// ids reads a result of one column of text.
func (s *Store) ids(ctx context.Context, text string, args ...any) ([]string, error) {
	return query(ctx, s, sqldb.Value[string], text, args...)
}

// number reads a result of one row and one column.
func (s *Store) number(ctx context.Context, text string, args ...any) (int64, error) {
	return queryOne(ctx, s, sql.ErrNoRows, sqldb.Value[int64], text, args...)
}

// read runs work on a reader, and returns once what it read is durable. SQLite needs a
// deep stack, which every room would otherwise grow and keep.
func (s *Store) read(ctx context.Context, work func(context.Context) error) (err error) {
	ctx, cancel := s.db.Backend.WithTimeout(ctx)
	defer cancel()
	if ctx.Value(lowPriorityKey{}) != nil {
		select {
		case s.lowPriority <- struct{}{}:
			defer func() { <-s.lowPriority }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	done := make(chan struct{})
	select {
	case s.reads <- func() {
		defer close(done)
		ctx, cancel := s.db.Backend.WithTimeout(context.WithoutCancel(ctx))
		defer cancel()
		err = work(ctx)
	}:
		<-done
	case <-s.stopped:
		return errStopped
	case <-ctx.Done():
		return ctx.Err()
	}
	for err == nil && !s.db.Backend.Durable() {
		err = s.probe(ctx)
	}
	return err
}

func (s *Store) runReader(ctx context.Context) {
	for {
		select {
		case read := <-s.reads:
			read()
		case <-ctx.Done():
			return
		}
	}
}

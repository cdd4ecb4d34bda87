package sqldb

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"
)

// Pool is a pool of connections that parses each query once.
type Pool struct {
	*sql.DB
	Size     int
	prepared sync.Map // query to *sql.Stmt
}

// NewPool keeps up to size connections open.
func NewPool(db *sql.DB, size int) *Pool {
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return &Pool{DB: db, Size: size}
}

func (p *Pool) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt, ok := p.prepared.Load(query); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := p.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	first, raced := p.prepared.LoadOrStore(query, stmt)
	if raced {
		return first.(*sql.Stmt), stmt.Close()
	}
	return stmt, nil
}

// Query reads every row of a result with scan.
func Query[T any](ctx context.Context, p *Pool, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	replaceInvalidText(args)
	stmt, err := p.prepare(ctx, query)
	if err != nil {
		return nil, fmt.Errorf("read the database: %w", err)
	}
	rows, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return nil, fmt.Errorf("read the database: %w", err)
	}
	return scanAll(rows, scan)
}

func scanAll[T any](rows *sql.Rows, scan func(*sql.Rows) (T, error)) (all []T, err error) {
	defer rows.Close()
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// Value scans a row of one column.
func Value[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// replaceInvalidText replaces NUL and invalid UTF-8, for which PostgreSQL would fail a whole
// group of writes.
func replaceInvalidText(args []any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok && (strings.Contains(text, "\x00") || !utf8.ValidString(text)) {
			args[i] = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
		}
	}
}

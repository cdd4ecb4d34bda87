package store

import (
	"context"
	"database/sql"
	"errors"
)

var errUnchanged = errors.New("a statement changed no row")

// transaction is one commit in the making.
type transaction struct {
	ctx   context.Context
	tx    *sql.Tx
	pool  *statements
	fresh map[string]bool // queries to prepare once the connection is free again
}

// inTransaction commits what apply does, with the journal's lines for it.
func (s *Store) inTransaction(ctx context.Context, apply func(*transaction) error) (err error) {
	t := &transaction{ctx: ctx, pool: s.writer, fresh: map[string]bool{}}
	if t.tx, err = s.writer.db.BeginTx(ctx, nil); err != nil {
		return err
	}
	defer t.tx.Rollback()
	if err = apply(t); err == nil {
		err = s.journal.write(t)
	}
	if err == nil {
		err = s.commitDurably(t)
	}
	if s.journal.settle(err == nil); err == nil {
		for query := range t.fresh {
			_, _ = s.writer.prepare(ctx, query) // it works unprepared too
		}
	}
	return err
}

func (t *transaction) exec(query string, args []any) (sql.Result, error) {
	mendText(args)
	if stmt, ok := t.pool.prepared.Load(query); ok {
		return t.tx.StmtContext(t.ctx, stmt.(*sql.Stmt)).ExecContext(t.ctx, args...)
	}
	t.fresh[query] = true
	return t.tx.ExecContext(t.ctx, query, args...)
}

// run executes a statement, whether or not it changes a row.
func (t *transaction) run(query string, args ...any) error {
	_, err := t.exec(query, args)
	return err
}

// change executes a statement, and is errUnchanged if it changes no row.
func (t *transaction) change(query string, args ...any) error {
	result, err := t.exec(query, args)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err == nil && changed == 0 {
		return errUnchanged
	}
	return err
}

func (t *transaction) row(query string, args ...any) *sql.Row {
	mendText(args)
	return t.tx.QueryRowContext(t.ctx, query, args...)
}

// column returns the text in each row of a result.
func (t *transaction) column(query string, args ...any) (all []string, err error) {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		text, err := scanString(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, text)
	}
	return all, rows.Err()
}

// together applies all the parts, or none of them if one is errUnchanged.
func (t *transaction) together(parts int, apply func(part int) error) error {
	if parts == 1 {
		return apply(0)
	}
	verdict := t.run(`SAVEPOINT parts`)
	for i := 0; verdict == nil && i < parts; i++ {
		verdict = apply(i)
	}
	if errors.Is(verdict, errUnchanged) {
		if err := t.run(`ROLLBACK TO parts`); err != nil {
			return err
		}
	} else if verdict != nil {
		return verdict
	}
	if err := t.run(`RELEASE parts`); err != nil {
		return err
	}
	return verdict
}

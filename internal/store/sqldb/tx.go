package sqldb

import (
	"context"
	"database/sql"
	"errors"
)

// ErrUnchanged is the error of a statement that had to change a row, and did not.
var ErrUnchanged = errors.New("a statement changed no row")

// Tx is an open transaction.
type Tx struct {
	ctx        context.Context
	tx         *sql.Tx
	pool       *Pool
	unprepared map[string]bool // queries to prepare once the connection is free again
}

// Transact runs apply in a transaction, and ends that with commit if it succeeds.
func (p *Pool) Transact(ctx context.Context, apply func(*Tx) error, commit func(*sql.Tx) error) error {
	tx, err := p.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	t := &Tx{ctx, tx, p, map[string]bool{}}
	if err := apply(t); err != nil {
		return err
	}
	if err := commit(tx); err != nil {
		return err
	}
	for query := range t.unprepared {
		_, _ = p.prepare(ctx, query) // it works unprepared too
	}
	return nil
}

func (t *Tx) exec(query string, args []any) (sql.Result, error) {
	replaceInvalidText(args)
	if stmt, ok := t.pool.prepared.Load(query); ok {
		return t.tx.StmtContext(t.ctx, stmt.(*sql.Stmt)).ExecContext(t.ctx, args...)
	}
	t.unprepared[query] = true
	return t.tx.ExecContext(t.ctx, query, args...)
}

// Run executes a statement, whether or not it changes a row.
func (t *Tx) Run(query string, args ...any) error {
	_, err := t.exec(query, args)
	return err
}

// Change executes a statement, and is ErrUnchanged if it changes no row.
func (t *Tx) Change(query string, args ...any) error {
	result, err := t.exec(query, args)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err == nil && changed == 0 {
		return ErrUnchanged
	}
	return err
}

// Row returns the first row of a result.
func (t *Tx) Row(query string, args ...any) *sql.Row {
	replaceInvalidText(args)
	return t.tx.QueryRowContext(t.ctx, query, args...)
}

// Column returns the text in each row of a result.
func (t *Tx) Column(query string, args ...any) ([]string, error) {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	return scanAll(rows, Value[string])
}

// AllOrNone applies all the parts, or none of them if one is ErrUnchanged.
func (t *Tx) AllOrNone(parts int, apply func(part int) error) error {
	if parts == 1 {
		return apply(0)
	}
	result := t.Run(`SAVEPOINT parts`)
	for i := 0; result == nil && i < parts; i++ {
		result = apply(i)
	}
	if errors.Is(result, ErrUnchanged) {
		if err := t.Run(`ROLLBACK TO parts`); err != nil {
			return err
		}
	} else if result != nil {
		return result
	}
	if err := t.Run(`RELEASE parts`); err != nil {
		return err
	}
	return result
}

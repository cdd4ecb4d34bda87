package sqldb

import (
	"context"
	"database/sql"
	"errors"
)

// ErrUnchanged is the error of a statement that had to change a row, and did not.
var ErrUnchanged = errors.New("a statement changed no row")

// Tx is a transaction, which begins with its first statement.
type Tx struct {
	ctx        context.Context
	pool       *Pool
	tx         *sql.Tx  // nil until it begins
	unprepared []string // queries to prepare once the connection is free again
}

// Transact runs apply in a transaction, and ends that with commit if it succeeds.
func (p *Pool) Transact(ctx context.Context, apply func(*Tx) error, commit func(*sql.Tx) error) error {
	t := &Tx{ctx: ctx, pool: p}
	defer func() {
		if t.tx != nil {
			_ = t.tx.Rollback() // it does nothing after a commit
		}
	}()
	if err := apply(t); err != nil || t.tx == nil {
		return err
	}
	if err := commit(t.tx); err != nil {
		return err
	}
	for _, query := range t.unprepared {
		_, _ = p.prepare(ctx, query) // it works unprepared too
	}
	return nil
}

func (t *Tx) begin() (err error) {
	if t.tx == nil {
		t.tx, err = t.pool.BeginTx(t.ctx, nil)
	}
	return err
}

func (t *Tx) exec(query string, args []any) (sql.Result, error) {
	if err := t.begin(); err != nil {
		return nil, err
	}
	replaceInvalidText(args)
	if stmt, ok := t.pool.prepared.Load(query); ok {
		return t.tx.StmtContext(t.ctx, stmt.(*sql.Stmt)).ExecContext(t.ctx, args...)
	}
	t.unprepared = append(t.unprepared, query)
	return t.tx.ExecContext(t.ctx, query, args...)
}

// RunLast is Run for a transaction's last statement. If that is its first too, the
// database commits it at once, with no BEGIN and no call of Transact's commit.
func (t *Tx) RunLast(query string, args ...any) error {
	if t.tx != nil {
		return t.Run(query, args...)
	}
	replaceInvalidText(args)
	stmt, err := t.pool.prepare(t.ctx, query)
	if err == nil {
		_, err = stmt.ExecContext(t.ctx, args...)
	}
	return err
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

// Row is the first row of a result, or the error that kept a transaction from beginning.
type Row struct {
	row *sql.Row
	err error
}

// Scan is like [sql.Row.Scan].
func (r Row) Scan(into ...any) error {
	if r.err != nil {
		return r.err
	}
	return r.row.Scan(into...)
}

// Row returns the first row of a result.
func (t *Tx) Row(query string, args ...any) Row {
	if err := t.begin(); err != nil {
		return Row{err: err}
	}
	replaceInvalidText(args)
	return Row{row: t.tx.QueryRowContext(t.ctx, query, args...)}
}

// Column returns the text in each row of a result.
func (t *Tx) Column(query string, args ...any) ([]string, error) {
	if err := t.begin(); err != nil {
		return nil, err
	}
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

// Package transfer copies the tables of an SQLite database to PostgreSQL, and verifies them.
package transfer

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/tictactoe/tictactoe/internal/store/postgres"
)

// Copied is how many rows of a table were copied.
type Copied struct {
	Table string
	Rows  int64
}

// Copy fills a database that holds nobody's data. It commits once every row has been read
// back and compared, and otherwise adds nothing to the target but empty tables.
func Copy(ctx context.Context, source *sql.DB, url string) (copied []Copied, err error) {
	target, err := postgres.Open(ctx, url)
	if errors.Is(err, postgres.ErrNotAlone) {
		return nil, errors.New("a tictactoe server, or another migration, is using the target")
	} else if err != nil {
		return nil, err
	}
	defer target.Backend.Close()
	conn, err := target.Writer.Conn(ctx) // the one that locks servers out
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	err = conn.Raw(func(driver any) error {
		return pgx.BeginFunc(ctx, driver.(*stdlib.Conn).Conn(), func(tx pgx.Tx) (err error) {
			copied, err = transfer{source, tx}.run(ctx)
			return err
		})
	})
	return copied, err
}

// transfer is one transaction's work. It holds a row at a time in memory.
type transfer struct {
	source *sql.DB
	target pgx.Tx
}

func (t transfer) run(ctx context.Context) (copied []Copied, err error) {
	if _, err := t.target.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0`); err != nil {
		return nil, err
	}
	tables, err := t.discover(ctx)
	if err != nil {
		return nil, err
	}
	if err := t.emptyTarget(ctx, tables); err != nil {
		return nil, err
	}
	for _, table := range tables {
		rows, err := t.copy(ctx, table)
		if err != nil {
			return nil, fmt.Errorf("the table %s: %w", table.name, err)
		}
		copied = append(copied, Copied{table.name, rows})
	}
	for _, table := range tables {
		if err := t.verify(ctx, table); err != nil {
			return nil, fmt.Errorf("the table %s fails verification: %w", table.name, err)
		}
		if err := t.finish(ctx, table); err != nil {
			return nil, err
		}
	}
	return copied, nil
}

// emptyTarget removes what a server saves merely by starting, and refuses all else.
func (t transfer) emptyTarget(ctx context.Context, tables []table) error {
	var names []string
	for _, table := range tables {
		// A bot with no row in any other table, not even a token, is the house's.
		usersRows := map[string]string{"server": ` WHERE FALSE`, "players": ` WHERE NOT bot`}[table.name]
		var used bool
		if err := t.target.QueryRow(ctx, `SELECT EXISTS (SELECT FROM `+quote(table.name)+usersRows+`)`).Scan(&used); err != nil {
			return err
		}
		if used {
			return fmt.Errorf("the target already holds %s; choose an empty database", table.name)
		}
		names = append(names, quote(table.name))
	}
	_, err := t.target.Exec(ctx, `TRUNCATE `+strings.Join(names, ", "))
	return err
}

func (t transfer) copy(ctx context.Context, table table) (int64, error) {
	rows, err := t.source.QueryContext(ctx, table.selectAll(false))
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	var names []string
	for _, c := range table.columns {
		names = append(names, c.name)
	}
	return t.target.CopyFrom(ctx, pgx.Identifier{table.name}, names, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		values, err := scanValues(rows, len(names))
		for i, value := range values {
			if number, ok := value.(int64); ok && table.columns[i].kind == "boolean" {
				values[i] = number != 0
			}
		}
		return values, err
	}))
}

// finish moves the sequences past the copied rows, and updates the statistics.
func (t transfer) finish(ctx context.Context, table table) error {
	for _, c := range table.columns {
		if c.sequence != "" {
			_, err := t.target.Exec(ctx, `SELECT setval($1::text, max(`+quote(c.name)+`)) FROM `+quote(table.name), c.sequence)
			if err != nil {
				return err
			}
		}
	}
	_, err := t.target.Exec(ctx, `ANALYZE `+quote(table.name))
	return err
}

func scanValues(rows *sql.Rows, count int) ([]any, error) {
	values, into := make([]any, count), make([]any, count)
	for i := range values {
		into[i] = &values[i]
	}
	return values, rows.Scan(into...)
}

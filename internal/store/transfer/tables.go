package transfer

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// sourceColumns lists all that holds data, each table after those that it refers
// to. The journal is empty once the source is open, and the probe is random bytes.
const sourceColumns = `WITH RECURSIVE
	tables AS (SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT IN ('goose_db_version', 'journal')),
	depths (name, depth) AS (SELECT name, 0 FROM tables UNION
		SELECT tables.name, depth + 1 FROM depths, tables, pragma_foreign_key_list(tables.name) AS refers
		WHERE refers."table" = depths.name AND tables.name <> depths.name AND depth < (SELECT count(*) FROM tables))
	SELECT t.name, c.name, c.pk > 0
	FROM (SELECT name, max(depth) AS depth FROM depths GROUP BY name) AS t, pragma_table_info(t.name) AS c
	WHERE (t.name, c.name) <> ('server', 'probe') ORDER BY depth, t.name, c.pk = 0, c.pk, c.cid`

const targetColumn = `SELECT atttypid::regtype::text, coalesce(pg_get_serial_sequence($1, attname), '')
	FROM pg_attribute WHERE attrelid = to_regclass($1) AND attname = $2`

// table is one of the source's, with the columns of its primary key first.
type table struct {
	name    string
	columns []column
}

type column struct {
	name           string
	key            bool
	kind, sequence string // in the target
}

// discover asks the databases for their tables, so that none can be forgotten.
func (t transfer) discover(ctx context.Context) (tables []table, err error) {
	rows, err := t.source.QueryContext(ctx, sourceColumns)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var name string
		var c column
		if err := rows.Scan(&name, &c.name, &c.key); err != nil {
			return nil, err
		}
		err := t.target.QueryRow(ctx, targetColumn, quote(name), c.name).Scan(&c.kind, &c.sequence)
		if errors.Is(err, sql.ErrNoRows) {
			return nil, fmt.Errorf("the target has no place for %s.%s", name, c.name)
		} else if err != nil {
			return nil, err
		}
		if len(tables) == 0 || tables[len(tables)-1].name != name {
			tables = append(tables, table{name: name})
		}
		last := &tables[len(tables)-1]
		last.columns = append(last.columns, c)
	}
	return tables, rows.Err()
}

// selectAll gives the rows in the same order from either database.
func (t table) selectAll(postgres bool) string {
	keyless := !slices.ContainsFunc(t.columns, func(c column) bool { return c.key })
	var names, order []string
	for _, c := range t.columns {
		names = append(names, quote(c.name))
		term := quote(c.name)
		if postgres && c.kind == "text" {
			term += ` COLLATE "C"`
		}
		if c.key {
			order = append(order, term)
		} else if keyless {
			order = append(order, term+` NULLS FIRST`)
		}
	}
	return `SELECT ` + strings.Join(names, ", ") + ` FROM ` + quote(t.name) + ` ORDER BY ` + strings.Join(order, ", ")
}

func quote(name string) string {
	return pgx.Identifier{name}.Sanitize()
}

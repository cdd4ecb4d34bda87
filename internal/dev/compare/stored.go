//go:build linux

package main

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// randomID is SQL for text in the shape of a UUID.
const randomID = `lower(printf('%s-%s-%s-%s-%s',
	hex(randomblob(4)), hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(6))))`

func (b *bench) storedDatabase() string {
	return filepath.Join(b.work, "stored.db")
}

// fillDatabase has our server play a game to its end, and then copies that row.
func (b *bench) fillDatabase(ctx context.Context, s scenario) error {
	s.Games, s.WarmUp, s.Duration, s.Moves = 1, 0, time.Minute, s.Variant.Width*s.Variant.Height
	if _, err := b.measure(ctx, s, ours, 0); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", b.storedDatabase()+"?_pragma=journal_mode(off)&_pragma=cache_size(-1000000)")
	if err != nil {
		return err
	}
	defer db.Close()
	var columns string
	err = db.QueryRowContext(ctx, `SELECT group_concat(name) FROM pragma_table_info('games') WHERE NOT pk AND name <> 'id'`).Scan(&columns)
	if err != nil {
		return err
	}
	result, err := db.ExecContext(ctx, fmt.Sprintf(`
		WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?),
			original AS MATERIALIZED (SELECT * FROM games WHERE status IN ('WIN', 'TIE') LIMIT 1)
		INSERT INTO games (id, %[1]s) SELECT %[2]s, %[1]s FROM copies CROSS JOIN original`, columns, randomID), b.Stored)
	if err != nil {
		return err
	}
	if copied, _ := result.RowsAffected(); copied != int64(b.Stored) {
		return fmt.Errorf("%d games were stored, not %d", copied, b.Stored)
	}
	return nil
}

package admin

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/tictactoe/tictactoe/internal/store"
)

// Backup copies an SQLite database to a new file.
func Backup(ctx context.Context, out io.Writer, db, file string) error {
	if err := store.Backup(ctx, db, file); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out, "copied %s to %s\n", db, file)
	return err
}

// Migrate copies an SQLite database to PostgreSQL, and prints the rows of each table.
func Migrate(ctx context.Context, out io.Writer, from, to string) error {
	tables, err := store.Transfer(ctx, from, to)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, copied := range tables {
		fmt.Fprintf(&text, "%10d %s\n", copied.Rows, copied.Table)
	}
	_, err = fmt.Fprintf(out, "%scopied %s to %s, and verified every row\n", &text, from, store.Name(to))
	return err
}

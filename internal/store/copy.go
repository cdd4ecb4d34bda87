package store

import (
	"context"
	"fmt"
	"os"

	"github.com/tictactoe/tictactoe/internal/store/sqlite"
	"github.com/tictactoe/tictactoe/internal/store/transfer"
)

// Backup is [sqlite.Backup].
func Backup(ctx context.Context, path, to string) error {
	return sqlite.Backup(ctx, path, to)
}

// Transfer copies an SQLite database to PostgreSQL, as [transfer.Copy] does. No server
// may be using either.
func Transfer(ctx context.Context, path, url string) ([]transfer.Copied, error) {
	if file, err := os.Stat(path); err != nil || file.Size() == 0 { // Open would make one
		return nil, fmt.Errorf("there is no database at %s", path)
	}
	source, err := Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	copied, err := transfer.Copy(ctx, source.db.Readers.DB, url)
	if err != nil {
		return nil, fmt.Errorf("cannot copy %s to %s: %s", path, Name(url), oneLine(err))
	}
	return copied, nil
}

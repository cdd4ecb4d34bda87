package sqldb

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// SelectFormat reads the number of a database's last migration.
const SelectFormat = `SELECT coalesce(max(version_id), 0) FROM goose_db_version`

// ErrForeign is the error for a database with tables that are not ours.
var ErrForeign = errors.New("it belongs to another program")

// Migrations are the numbered files in a backend's folder "migrations". A released one
// is never edited.
type Migrations struct {
	Files   embed.FS
	Dialect goose.Dialect
}

// Latest returns the format that this release writes.
func (m Migrations) Latest() int64 {
	files, _ := m.Files.ReadDir("migrations") // they are embedded, and sorted by name
	format, _ := goose.NumericComponent(files[len(files)-1].Name())
	return format
}

// Up brings a database from its format to the latest.
func (m Migrations) Up(ctx context.Context, db *sql.DB, format int64) error {
	if err := m.RefuseNewer(format); err != nil {
		return err
	}
	files, _ := fs.Sub(m.Files, "migrations") // the name is valid
	migrator, err := goose.NewProvider(m.Dialect, db, files)
	if err != nil {
		return err
	}
	_, err = migrator.Up(ctx)
	return err
}

// RefuseNewer refuses the format of a later release.
func (m Migrations) RefuseNewer(format int64) error {
	if format > m.Latest() {
		return fmt.Errorf("a newer tictactoe wrote it (format %d; this one reads up to %d): upgrade", format, m.Latest())
	}
	return nil
}

// RequireLatest refuses any other format.
func (m Migrations) RequireLatest(format int64) error {
	switch {
	case format == 0:
		return errors.New("no tictactoe server has used it")
	case format < m.Latest():
		return errors.New("an older tictactoe wrote it: start this one's server on it first")
	}
	return m.RefuseNewer(format)
}

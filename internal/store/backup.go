package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies an SQLite database as it is at one moment, whether or not a
// server is using it. The copy appears whole or not at all, and replaces no file.
func Backup(ctx context.Context, path, to string) error {
	err := backup(ctx, path, to)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return fmt.Errorf("cannot copy the database %s to %s: %w", path, to, err)
	}
	return nil
}

func backup(ctx context.Context, path, to string) (err error) {
	for _, suffix := range []string{"", "-wal"} { // an old log would be applied to the copy
		if _, err := os.Lstat(to + suffix); err == nil {
			return fmt.Errorf("%s exists already", to+suffix)
		}
	}
	if _, err := os.Stat(path); err != nil {
		return err
	}
	s := &Store{}
	if s.path, err = filepath.Abs(path); err != nil {
		return err
	}
	if s.readers, err = s.pool(readerOptions, 1); err != nil {
		return err
	}
	defer s.readers.db.Close()
	var application int64
	if err := s.readers.db.QueryRowContext(ctx, `PRAGMA application_id`).Scan(&application); err != nil {
		return err
	}
	if application != applicationID {
		return errors.New("it is not a tictactoe database")
	}

	draft, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = s.readers.db.ExecContext(ctx, `VACUUM INTO $1`, draft.Name())
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), to)
}

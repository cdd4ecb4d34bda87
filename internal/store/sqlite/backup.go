package sqlite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// dataSuffixes name the files that hold a database's content: itself and its logs.
var dataSuffixes = []string{"", "-wal", "-journal"}

// Backup copies an SQLite database as it is at one moment, whether or not a
// server is using it. The copy appears whole or not at all, and replaces no file.
func Backup(ctx context.Context, path, to string) error {
	if err := backup(ctx, path, to); err != nil {
		return fmt.Errorf("cannot copy the database %s to %s: %w", path, to, withoutPath(err))
	}
	return nil
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func backup(ctx context.Context, path, to string) error {
	for _, suffix := range dataSuffixes { // an old log would be applied to the copy
		if _, err := os.Lstat(to + suffix); err == nil {
			return fmt.Errorf("%s exists already", to+suffix)
		}
	}
	path, err := filepath.EvalSymlinks(path) // the logs are beside the real file
	if err != nil {
		return err
	}
	draft, err := atomicfile.NewDraft(to, 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	err = vacuumInto(ctx, path, readerOptions, draft.Name())
	if needsWriteAccess(err) {
		err = vacuumCopyInto(ctx, path, draft.Name())
	}
	if err != nil {
		return err
	}
	err = draft.Create()
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already", to)
	}
	return err
}

// vacuumInto writes a database's content to an empty file, and does not sync it.
func vacuumInto(ctx context.Context, path, options, to string) error {
	path, pathErr := filepath.Abs(path)
	to, toErr := filepath.Abs(to) // or "file:" at its start would make it a URI
	if err := cmp.Or(pathErr, toErr); err != nil {
		return err
	}
	source, err := newPool(path, options, 1)
	if err != nil {
		return err
	}
	defer source.Close()
	var application int64
	if err := source.QueryRowContext(ctx, `PRAGMA application_id`).Scan(&application); err != nil {
		return err
	}
	if application != applicationID {
		return errors.New("it is not a tictactoe database")
	}
	_, err = source.ExecContext(ctx, `VACUUM INTO $1`, to)
	return err
}

// needsWriteAccess reports whether SQLite failed to open or create a file. Even to
// read a stopped database, it must create its -wal and -shm files.
func needsWriteAccess(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	primaryCode := failure.Code() & 0xff
	return primaryCode == sqlite3.SQLITE_CANTOPEN || primaryCode == sqlite3.SQLITE_READONLY
}

// vacuumCopyInto is vacuumInto for a database in a read-only folder. It works on a
// copy of the files, since SQLite's immutable mode would ignore a log that a crash left.
func vacuumCopyInto(ctx context.Context, path, to string) error {
	scratch, err := os.MkdirTemp(filepath.Dir(to), filepath.Base(to)+"-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	copied := filepath.Join(scratch, "db")
	before := sizesAndTimes(path)
	for _, suffix := range dataSuffixes {
		err := copyFile(path+suffix, copied+suffix)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: %w", path+suffix, withoutPath(err))
		}
	}
	if sizesAndTimes(path) != before {
		return errors.New("it changed while it was read: try again, as the user that the server runs as")
	}
	return vacuumInto(ctx, copied, "mode=rw", to)
}

// sizesAndTimes returns text that changes when a database's files do.
func sizesAndTimes(path string) (text string) {
	for _, suffix := range dataSuffixes {
		if file, err := os.Stat(path + suffix); err == nil {
			text += fmt.Sprintln(suffix, file.Size(), file.ModTime().UnixNano())
		}
	}
	return text
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

package sqlite

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// lockFile creates the file if it is missing, and locks other servers out of it. It
// returns the path without symbolic links.
func lockFile(path string) (resolved string, lock *flock.Flock, err error) {
	// A file in use is not opened here: closing it would drop the locks that
	// SQLite holds on it anywhere in this process.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := createEmpty(path); err != nil {
			return "", nil, err
		}
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return "", nil, err
	}
	if file, err := os.Stat(path); err != nil || !file.Mode().IsRegular() {
		return "", nil, cmp.Or(err, errors.New("it is not a file"))
	}
	if _, err := os.Stat(path + ".lock"); err != nil && !couldBeSQLite(path) {
		return "", nil, errors.New("it is not an SQLite database") // and gets no lock file beside it
	}
	lock = flock.New(path + ".lock")
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = errors.New("another tictactoe server is using it")
	}
	return path, lock, err
}

// createEmpty creates a file durably. It never truncates, since another server may
// have created the file a moment ago.
func createEmpty(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomicfile.SyncFolder(filepath.Dir(target))
}

func couldBeSQLite(path string) bool {
	const magic = "SQLite format 3\x00"
	file, err := os.Open(path)
	if err != nil {
		return true // SQLite will say what is wrong
	}
	defer file.Close()
	head := make([]byte, len(magic))
	n, _ := file.Read(head)
	return n == 0 || string(head) == magic
}

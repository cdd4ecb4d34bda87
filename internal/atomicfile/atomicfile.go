// Package atomicfile writes files that appear whole or not at all, and that
// survive a power cut once they have appeared.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Draft is a temporary file in the folder of the path that it is meant for.
type Draft struct {
	*os.File
	path  string
	close func() error
}

// NewDraft creates an empty draft for path. The caller must call Discard.
func NewDraft(path string, perm fs.FileMode) (*Draft, error) {
	old, err := os.Stat(path)
	if err == nil {
		perm &= old.Mode().Perm() // a private file stays private
	}
	// The name does not begin like the path's, so a search by prefix skips it.
	name := filepath.Join(filepath.Dir(path), "partial-"+rand.Text()[:12])
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return nil, err
	}
	syncAndClose := func() error { return errors.Join(file.Sync(), file.Close()) }
	return &Draft{File: file, path: path, close: sync.OnceValue(syncAndClose)}, nil
}

// Close syncs the draft and closes it. Later calls return the same result.
func (d *Draft) Close() error {
	return d.close()
}

// Discard removes the temporary file. It does not undo Replace or Create.
func (d *Draft) Discard() {
	_ = d.File.Close()
	_ = os.Remove(d.Name())
}

// Replace closes the draft and moves it to its path, over any file there.
func (d *Draft) Replace() error {
	if err := d.Close(); err != nil {
		return err
	}
	if err := os.Rename(d.Name(), d.path); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(d.path))
}

// Create is like Replace, but fails with [fs.ErrExist] if the path is taken.
func (d *Draft) Create() error {
	if err := d.Close(); err != nil {
		return err
	}
	if err := os.Link(d.Name(), d.path); err == nil {
		_ = os.Remove(d.Name()) // Discard tries again
		return SyncFolder(filepath.Dir(d.path))
	}
	// The path is taken, or the file system has no hard links, as on a USB stick.
	placeholder, err := os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := placeholder.Close(); err != nil {
		return err
	}
	return d.Replace()
}

// WriteFile is like [os.WriteFile], but a failure leaves the old file as it was.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	draft, err := NewDraft(path, perm)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := draft.Write(data); err != nil {
		return err
	}
	return draft.Replace()
}

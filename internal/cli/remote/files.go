package remote

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// ReplaceFile writes a file whole or not at all, readable only by its user.
func ReplaceFile(path, content string) error {
	if err := atomicfile.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, []byte(content), 0o600)
}

// createFolderWith makes a folder appear with one file in it, or fails with
// [fs.ErrExist]. Renaming a folder, unlike a file, never replaces one in use.
func createFolderWith(folder, name, content string) error {
	if err := atomicfile.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), "saving-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := ReplaceFile(filepath.Join(draft, name), content); err != nil {
		return err
	}
	if err := os.Rename(draft, folder); err != nil {
		if _, statErr := os.Stat(folder); statErr == nil {
			return fs.ErrExist // each system has a different error for it
		}
		return err
	}
	return atomicfile.SyncFolder(filepath.Dir(folder))
}

// digest returns a short hash of any text, for a file's name.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

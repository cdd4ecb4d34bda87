// Package checksum tells whether the files of an engine have changed.
package checksum

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// FileOf returns the regular file that a word of a command names, or nil. The command
// runs in folder, and its program may be on the PATH.
func FileOf(folder, word string, program bool) (path string, info os.FileInfo) {
	path = word
	if program && !strings.ContainsAny(word, `/\`) {
		path, _ = exec.LookPath(word)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", nil
	}
	return path, info
}

// OfWord returns the SHA-256 of the file that [FileOf] finds, or "" if there is none to read.
func OfWord(folder, word string, program bool) string {
	path, _ := FileOf(folder, word, program)
	sum, _ := OfFile(path)
	return sum
}

// OfFile returns a file's SHA-256.
func OfFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

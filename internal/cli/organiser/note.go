package organiser

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
)

// note is what it takes to run a tournament's engines again. It stays on this
// machine: a command is never sent to a server, and never taken from one.
type note struct {
	Folder  string   `json:"folder"` // that the engines run in
	Engines []engine `json:"engines"`
}

type engine struct {
	Name    string            `json:"name"`
	Command []string          `json:"command"`
	Files   map[string]string `json:"files"` // the SHA-256 of each word of Command that names a file
}

func newNote(entrants []Entrant) (n note, err error) {
	n.Folder, err = os.Getwd()
	for _, e := range entrants {
		if e.Command != nil {
			engine := engine{e.Name, e.Command, map[string]string{}}
			for i, word := range e.Command {
				if sum := n.digest(word, i == 0); sum != "" {
					engine.Files[word] = sum
				}
			}
			n.Engines = append(n.Engines, engine)
		}
	}
	return n, err
}

// digest returns "" for a word that names no file which can be read.
func (n note) digest(word string, program bool) string {
	path := word
	if program && !strings.ContainsAny(word, `/\`) {
		path, _ = exec.LookPath(word)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(n.Folder, path)
	}
	if found, err := os.Stat(path); err != nil || !found.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// checkUnchanged refuses to mix the games of two different programs. The entrants
// are any that were given again.
func (n note) checkUnchanged(entrants []Entrant) error {
	const advice = "its games would not measure one program; restore it, or start a new tournament"
	for _, e := range n.Engines {
		for i, word := range e.Command {
			if sum, noted := e.Files[word]; noted && n.digest(word, i == 0) != sum {
				return fmt.Errorf("%s, a file of %s, has changed since the tournament began, so %s", word, e.Name, advice)
			}
		}
		if slices.ContainsFunc(entrants, func(again Entrant) bool { return again.Name == e.Name && !slices.Equal(again.Command, e.Command) }) {
			return fmt.Errorf("the command of %s has changed from %q, so %s", e.Name, strings.Join(e.Command, " "), advice)
		}
	}
	return nil
}

func (n note) save(folder, tournament string) error {
	if len(n.Engines) == 0 {
		return nil
	}
	data, err := json.MarshalIndent(n, "", "  ")
	if err != nil {
		return err
	}
	return remote.ReplaceFile(notePath(folder, tournament), string(data))
}

// readNote returns an empty note for a tournament without engines.
func readNote(folder, tournament string) (n note, err error) {
	data, err := os.ReadFile(notePath(folder, tournament))
	if errors.Is(err, fs.ErrNotExist) {
		return n, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &n)
	}
	if err != nil {
		return n, fmt.Errorf("cannot read the engines' commands in %s: %w", notePath(folder, tournament), err)
	}
	return n, nil
}

// notePath keeps an id, which a server chose, from naming another folder.
func notePath(folder, tournament string) string {
	return filepath.Join(folder, url.QueryEscape(tournament)+".json")
}

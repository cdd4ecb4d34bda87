package organiser

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/checksum"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
)

// engineManifest is what it takes to run a tournament's engines again. It stays on
// this machine: a command is never sent to a server, and never taken from one.
type engineManifest struct {
	Folder    string        `json:"folder"` // that the engines run in, unless they have their own
	Engines   []engine      `json:"engines"`
	Skipped   []string      `json:"skipped,omitempty"` // the names of the engines that were broken
	StartTime time.Duration `json:"startTimeNs,omitempty"`
	Openings  string        `json:"openings,omitempty"` // the SHA-256 of the book
}

type engine struct {
	Name       string            `json:"name"`
	Registered string            `json:"registered,omitempty"` // its name on the server, if that is not Name
	Command    []string          `json:"command"`
	Dir        string            `json:"dir,omitempty"`
	Options    map[string]string `json:"options,omitempty"`
	Files      map[string]string `json:"files"` // the SHA-256 of its modules, and of each word of Command that names a file
}

func newManifest(p Plan) (m engineManifest, err error) {
	m = engineManifest{StartTime: p.StartTime, Openings: digestOfText(p.Openings)}
	m.Folder, err = os.Getwd()
	for _, e := range p.Entrants {
		if e.Command != nil {
			engine := engine{Name: e.Name, Command: e.Command, Dir: e.Dir, Options: optionsOf(e.Name, p.Options), Files: map[string]string{}}
			for i, word := range slices.Concat(e.Command, e.Modules) {
				if sum := checksum.OfWord(m.Folder, word, i == 0); sum != "" {
					engine.Files[word] = sum
				}
			}
			m.Engines = append(m.Engines, engine)
		}
	}
	return m, err
}

func digestOfText(text string) string {
	if text == "" {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
}

// checkUnchanged refuses to mix the games of two different programs. The plan has
// whatever was given again.
func (m engineManifest) checkUnchanged(p Plan) error {
	const advice = "its games would not measure one program; restore it, or start a new tournament"
	for _, e := range m.Engines {
		for word, sum := range e.Files {
			if checksum.OfWord(m.Folder, word, word == e.Command[0]) != sum {
				return fmt.Errorf("%s, a file of %s, has changed since the tournament began, so %s", word, e.Name, advice)
			}
		}
		if slices.ContainsFunc(p.Entrants, func(again Entrant) bool { return again.Name == e.Name && !slices.Equal(again.Command, e.Command) }) {
			return fmt.Errorf("the command of %s has changed from %q, so %s", e.Name, strings.Join(e.Command, " "), advice)
		}
	}
	for _, o := range p.Options {
		if !slices.ContainsFunc(m.Engines, func(e engine) bool { return e.Name == o.Entrant && maps.Equal(e.Options, optionsOf(e.Name, p.Options)) }) &&
			!slices.Contains(m.Skipped, o.Entrant) {
			return fmt.Errorf("the options of %s have changed, so %s", o.Entrant, advice)
		}
	}
	if p.Openings != "" && digestOfText(p.Openings) != m.Openings {
		return errChanged
	}
	return nil
}

func (m engineManifest) save(folder, tournament string) error {
	if len(m.Engines) == 0 && m.Openings == "" {
		return nil
	}
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return remote.ReplaceFile(manifestPath(folder, tournament), string(data))
}

// readManifest returns an empty manifest for a tournament without engines or a book.
func readManifest(folder, tournament string) (m engineManifest, err error) {
	data, err := os.ReadFile(manifestPath(folder, tournament))
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	if err != nil {
		return m, fmt.Errorf("cannot read the engines' commands in %s: %w", manifestPath(folder, tournament), err)
	}
	return m, nil
}

// manifestPath escapes the id, which a server chose, so that it cannot name another
// folder.
func manifestPath(folder, tournament string) string {
	return filepath.Join(folder, url.QueryEscape(tournament)+".json")
}

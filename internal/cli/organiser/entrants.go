package organiser

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/google/shlex"
	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/internal/account"
)

// Entrant is a bot of the server's, or a program to run here as one.
type Entrant struct {
	Name    string   `json:"name"`
	Command []string `json:"command"` // nil for a bot of the server's
}

// UnmarshalText reads NAME or NAME=COMMAND.
func (e *Entrant) UnmarshalText(text []byte) (err error) {
	name, command, isProgram := strings.Cut(string(text), "=")
	e.Name = name
	if !isProgram {
		if strings.ContainsAny(name, `./\ `) {
			return fmt.Errorf("%q is not a bot's name; to enter a program, write NAME=COMMAND, as in mine=./my-engine", name)
		}
		return nil
	}
	if runtime.GOOS == "windows" { // where a backslash is part of a path
		command = strings.ReplaceAll(command, `\`, `\\`)
	}
	e.Command, err = shlex.Split(command)
	if err != nil || len(e.Command) == 0 {
		return fmt.Errorf("the command of %s is empty, or has a quotation mark that is not closed", name)
	}
	return nil
}

// interpreters run the programs whose files often lack the executable bit.
var interpreters = map[string][]string{".py": {"python3"}, ".js": {"node"}, ".mjs": {"node"}, ".jar": {"java", "-jar"}}

var (
	accents   = regexp.MustCompile(`\p{Mn}`)
	notInName = regexp.MustCompile(`[^a-z0-9_-]+`)
)

// AddFolder enters each program in a folder, named after its file. It returns lines
// for the user that say what was entered, and what was not.
func (p *Plan) AddFolder(folder string) (notices string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	taken := func(name string) bool {
		return account.CheckBotName(name) != nil || slices.Contains(names(p.Entrants), name)
	}
	var others []string
	for _, entry := range entries {
		file := entry.Name()
		switch command := commandFor(filepath.Join(absolute, file)); {
		case strings.HasPrefix(file, "."), strings.HasPrefix(file, "__"): // as in __init__.py
		case command == nil:
			others = append(others, file)
		default:
			name := nameFor(file, taken)
			p.Entrants = append(p.Entrants, Entrant{name, command})
			notices += fmt.Sprintf("%s is %q\n", name, file)
		}
	}
	if notices == "" {
		return "", fmt.Errorf("%s has no program: an executable file, or a .py, .js or .jar", folder)
	}
	if len(others) > 0 {
		notices += fmt.Sprintf("Not programs, so not entered: %q\n", others)
	}
	return notices, nil
}

// nameFor turns any file's name into a valid bot name that is not taken.
func nameFor(file string, taken func(string) bool) string {
	stem := strings.TrimPrefix(strings.ToLower(strings.TrimSuffix(file, filepath.Ext(file))), "pbrain-")
	stem = accents.ReplaceAllString(norm.NFD.String(stem), "")
	stem = cmp.Or(strings.Trim(notInName.ReplaceAllString(stem, "-"), "-"), "bot")
	name := stem[:min(len(stem), 32)]
	for number := 2; taken(name); number++ {
		name = fmt.Sprintf("%.24s_%d", strings.ReplaceAll(stem, "-", "_"), number)
	}
	return name
}

func commandFor(path string) []string {
	extension := strings.ToLower(filepath.Ext(path))
	switch file, err := os.Stat(path); {
	case err != nil || !file.Mode().IsRegular():
		return nil
	case interpreters[extension] != nil:
		return append(slices.Clone(interpreters[extension]), path)
	case file.Mode()&0o111 != 0, runtime.GOOS == "windows" && extension == ".exe":
		return []string{path}
	}
	return nil
}

func names(entrants []Entrant) (all []string) {
	for _, entrant := range entrants {
		all = append(all, entrant.Name)
	}
	return all
}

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
)

// Entrant is a bot of the server's, or a program to run here as one.
type Entrant struct {
	Name    string   `json:"name"`
	Command []string `json:"command"` // nil for a bot of the server's
}

// UnmarshalText reads NAME or NAME=COMMAND.
func (e *Entrant) UnmarshalText(text []byte) (err error) {
	name, command, isProgram := strings.Cut(string(text), "=")
	if e.Name = name; !isProgram {
		if strings.ContainsAny(name, `./\ `) {
			return fmt.Errorf("%q is not a bot's name; to enter a program, write NAME=COMMAND, as in mine=./my-engine", name)
		}
		return nil
	}
	if runtime.GOOS == "windows" { // where a backslash is part of a path
		command = strings.ReplaceAll(command, `\`, `\\`)
	}
	if e.Command, err = shlex.Split(command); err != nil || len(e.Command) == 0 {
		return fmt.Errorf("the command of %s is empty, or has a quotation mark that is not closed", name)
	}
	return nil
}

// interpreters run the programs that often come without the right to be executed.
var interpreters = map[string][]string{".py": {"python3"}, ".js": {"node"}, ".mjs": {"node"}, ".jar": {"java", "-jar"}}

var (
	accents   = regexp.MustCompile(`\p{Mn}`)
	notInName = regexp.MustCompile(`[^a-z0-9_-]+`)
)

// InFolder returns an entrant for each program in a folder, named after its file,
// and the names of the other things there that are not hidden.
func InFolder(folder string, taken func(name string) bool) (entrants []Entrant, others []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, nil, err
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		file := entry.Name()
		switch command := commandFor(filepath.Join(folder, file)); {
		case strings.HasPrefix(file, "."), strings.HasPrefix(file, "__"): // as in __init__.py
		case command == nil:
			others = append(others, file)
		default:
			name := nameFor(file, func(name string) bool { return taken(name) || slices.Contains(Names(entrants), name) })
			entrants = append(entrants, Entrant{name, command})
		}
	}
	return entrants, others, nil
}

// nameFor keeps what it can of a file's name, so that no one file keeps a class
// from playing.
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

// Names returns the entrants' names.
func Names(entrants []Entrant) (names []string) {
	for _, entrant := range entrants {
		names = append(names, entrant.Name)
	}
	return names
}

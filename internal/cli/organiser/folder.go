package organiser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/internal/account"
)

var (
	accents   = regexp.MustCompile(`\p{Mn}`)
	notInName = regexp.MustCompile(`[^a-z0-9_-]+`)
)

// AddFolder enters each program in a folder, named after its file, and that of each
// team, named after the team's folder. It lists the rest as skipped, and returns lines
// for the user that say what was entered, and what was not.
func (p *Plan) AddFolder(folder string) (notices string, err error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	files, err := readFolder(absolute)
	if err != nil {
		return "", err
	}
	taken := func(name string) bool {
		return account.CheckBotName(name) != nil || slices.Contains(names(p.Entrants), name)
	}
	var skipped string
	for _, f := range files {
		entrant, err := f.entrant(files)
		if err != nil {
			p.Settings.Skipped = withSkipped(p.Settings.Skipped, f.name, err)
			skipped += fmt.Sprintf("%q is not entered: %v\n", f.name, err)
			continue
		}
		entrant.Name = nameFor(f.stem(), taken)
		p.Entrants = append(p.Entrants, entrant)
		program, _ := filepath.Rel(absolute, entrant.Command[len(entrant.Command)-1])
		notices += fmt.Sprintf("%s is %q\n", entrant.Name, program)
	}
	if notices == "" {
		return "", fmt.Errorf("%s has no program: %s\n%s", folder, kindsOfProgram, strings.TrimSpace(skipped))
	}
	return notices + skipped, nil
}

// entrant returns, without a name, the entrant that a file or a team's folder is.
func (f file) entrant(siblings []file) (Entrant, error) {
	if f.isFolder {
		return teamIn(f.path, true)
	}
	return Entrant{Command: f.command, Dir: filepath.Dir(f.path), Modules: f.modulesIn(siblings)}, f.whyNotAProgram(siblings)
}

// teamIn finds a team's program. An unpacked archive often has it one folder deeper.
func teamIn(folder string, orDeeper bool) (Entrant, error) {
	files, err := readFolder(folder)
	if err != nil {
		return Entrant{}, fmt.Errorf("it cannot be read: %w", cmp.Or(errors.Unwrap(err), err))
	}
	programs := filter(files, func(f file) bool { return f.whyNotAProgram(files) == nil })
	if folders := filter(files, func(f file) bool { return f.isFolder }); len(programs) == 0 && len(folders) == 1 && orDeeper {
		return teamIn(folders[0].path, false)
	}
	for _, prefix := range []string{"pbrain-", "main.", "bot."} {
		named := filter(programs, func(f file) bool { return strings.HasPrefix(strings.ToLower(f.name)+".", prefix) })
		if len(named) > 0 {
			programs = named
			break
		}
	}
	if len(programs) > 1 {
		programs = filter(programs, func(f file) bool { return f.importerIn(programs) == "" })
	}
	switch len(programs) {
	case 0:
		if i := slices.IndexFunc(files, func(f file) bool { return f.command != nil }); i >= 0 {
			return Entrant{}, fmt.Errorf("it has no program (%q: %w)", files[i].name, cmp.Or(files[i].whyNotAProgram(files), errors.New("another file imports it")))
		}
		return Entrant{}, errors.New("it has no program: " + kindsOfProgram)
	case 1:
		return programs[0].entrant(files)
	}
	return Entrant{}, fmt.Errorf("it has several programs, such as %q and %q; name exactly one pbrain-*, main.* or bot.*", programs[0].name, programs[1].name)
}

// readFolder leaves out what is hidden, or named like __init__.py and __pycache__.
func readFolder(folder string) (files []file, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "__") {
			files = append(files, inspect(filepath.Join(folder, name)))
		}
	}
	return files, err
}

func filter(files []file, keep func(file) bool) []file {
	return slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !keep(f) })
}

// nameFor turns any text into a valid bot name that is not taken.
func nameFor(stem string, taken func(string) bool) string {
	stem = strings.TrimPrefix(strings.ToLower(stem), "pbrain-")
	stem = accents.ReplaceAllString(norm.NFD.String(stem), "")
	stem = cmp.Or(strings.Trim(notInName.ReplaceAllString(stem, "-"), "-"), "bot")
	name := stem[:min(len(stem), 32)]
	for number := 2; taken(name); number++ {
		name = fmt.Sprintf("%.24s_%d", strings.ReplaceAll(stem, "-", "_"), number)
	}
	return name
}

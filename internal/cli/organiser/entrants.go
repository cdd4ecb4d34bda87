package organiser

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// Entrant is a bot of the server's, or a program to run here as one.
type Entrant struct {
	Name    string
	Bot     string   // that plays under the name, if it has another
	Command []string // nil for a bot of the server's
	Dir     string   // where the program runs, if not here
	Modules []string // the paths of the scripts that it is known to import
}

// UnmarshalText reads NAME, NAME=HOUSE-BOT or NAME=COMMAND.
func (e *Entrant) UnmarshalText(text []byte) (err error) {
	name, command, isProgram := strings.Cut(string(text), "=")
	e.Name = name
	if !isProgram {
		if strings.ContainsAny(name, `./\ `) {
			return fmt.Errorf("%q is not a bot's name; to enter a program, write NAME=COMMAND, as in mine=./my-engine", name)
		}
		return nil
	}
	if slices.Contains(bots.HouseNames(), command) {
		e.Bot = command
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

// request returns the entrant as a server is told of it.
func (e Entrant) request() string {
	if e.Bot == "" {
		return e.Name
	}
	return e.Name + "=" + e.Bot
}

func names(entrants []Entrant) (all []string) {
	for _, entrant := range entrants {
		all = append(all, entrant.Name)
	}
	return all
}

// maxSkipped is the most that a server takes.
const maxSkipped = 256

// foldersOfPath matches an absolute path up to its last separator.
var foldersOfPath = regexp.MustCompile(`(^|[\s"'(=])(?:[A-Za-z]:)?[/\\][^"':]*[/\\]`)

// withSkipped adds a program to the list that a report shows to anyone.
func withSkipped(list []tournament.Skipped, name string, why error) []tournament.Skipped {
	if len(list) >= maxSkipped {
		return list
	}
	reason := foldersOfPath.ReplaceAllString(gomocup.Public(why).Error(), "$1")
	return append(list, tournament.Skipped{
		Name: console.StripControls(fmt.Sprintf("%.100s", name)), Reason: console.StripControls(fmt.Sprintf("%.300s", reason)),
	})
}

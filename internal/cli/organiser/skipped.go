package organiser

import (
	"fmt"
	"regexp"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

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

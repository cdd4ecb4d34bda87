package tournament

import (
	"fmt"
	"io"

	"github.com/tictactoe/tictactoe/internal/game"
)

// exports lists the files that a tournament can be written to.
var exports = []export{
	{"games.jsonl", true, writeGamesJSONL},
	{"games.csv", true, writeGamesCSV},
	{"games.sgf", true, writeGamesSGF},
	{PSQArchive, true, writePSQArchive},
	{"positions.jsonl", true, writePositionsJSONL},
	{"standings.jsonl", false, writeStandingsJSONL},
	{"standings.csv", false, writeStandingsCSV},
}

// Exports are the names of the files that [Report.Export] writes.
var Exports = Report{}.Exports()

type export struct {
	name       string
	needsGames bool
	write      func(io.Writer, Report, EachGame) error
}

// EachGame calls write with each game that has a result, in the order of the schedule.
// It stops at the first error, its own or write's.
type EachGame func(write func(game.Game) error) error

// Exports returns those of [Exports] that the tournament still has.
func (r Report) Exports() (names []string) {
	for _, e := range exports {
		if !r.Pruned || !e.needsGames {
			names = append(names, e.name)
		}
	}
	return names
}

// Export writes one of [Exports].
func (r Report) Export(w io.Writer, name string, eachGame EachGame) error {
	label := r.Settings.Labeller()
	labelled := func(write func(game.Game) error) error {
		return eachGame(func(g game.Game) error { return write(label(g)) })
	}
	for _, e := range exports {
		if e.name == name {
			return e.write(w, r, labelled)
		}
	}
	return fmt.Errorf("there is no export named %q", name)
}

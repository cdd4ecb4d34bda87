package tournament

import (
	"fmt"
	"io"
	"iter"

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
	write      func(io.Writer, Report, Games) error
}

// Games yields those that have a result, in the order of the schedule, or ends with an error.
type Games = iter.Seq2[game.Game, error]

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
func (r Report) Export(w io.Writer, name string, games Games) error {
	for _, e := range exports {
		if e.name == name {
			return e.write(w, r, games)
		}
	}
	return fmt.Errorf("there is no export named %q", name)
}

func eachGame(games Games, write func(game.Game) error) error {
	for g, err := range games {
		if err == nil {
			err = write(g)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

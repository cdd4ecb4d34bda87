package tournament

import (
	"encoding/json"
	"io"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func writeGamesJSONL(w io.Writer, _ Report, eachGame EachGame) error {
	lines := json.NewEncoder(w)
	return eachGame(func(g game.Game) error { return lines.Encode(recordOf(g)) })
}

func writeStandingsJSONL(w io.Writer, r Report, _ EachGame) error {
	lines := json.NewEncoder(w)
	for _, standing := range r.Standings {
		if err := lines.Encode(standing); err != nil {
			return err
		}
	}
	return nil
}

type gameRecord struct {
	Number int    `json:"number"`
	Round  int    `json:"round"`
	Game   string `json:"game"`
	protocol.Sides[string]
	rules.Variant
	Status       protocol.Status `json:"status"`
	Winner       rules.Mark      `json:"winner,omitempty"`
	Reason       protocol.Reason `json:"reason"`
	Detail       string          `json:"detail,omitempty"`
	OpeningMoves int             `json:"openingMoves"`
	Moves        []rules.Cell    `json:"moves"`
	TimesMs      []int           `json:"timesMs,omitempty"` // of the moves after the opening
}

func recordOf(g game.Game) gameRecord {
	names := protocol.Sides[string]{X: g.Name(rules.X), O: g.Name(rules.O)}
	return gameRecord{
		g.Slot.Number, g.Slot.Round, g.ID, names, g.Board.Variant(),
		g.Status, g.Winner, g.Reason, g.Detail, g.OpeningMoves, append([]rules.Cell{}, g.Moves...), g.TimesMs,
	}
}

// timeOf returns what a move took. One of the opening, or of an earlier release, has no time.
func (g gameRecord) timeOf(move int) (ms int, timed bool) {
	if i := move - g.OpeningMoves; i >= 0 && i < len(g.TimesMs) {
		return g.TimesMs[i], true
	}
	return 0, false
}

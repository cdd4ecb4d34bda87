package rules

import (
	"encoding/json"
	"errors"
	"fmt"
)

// gameJSON is the document that the check command reads.
type gameJSON struct {
	LineLength int        `json:"lineLength"`
	Rule       Rule       `json:"rule,omitempty"`
	Board      [][]string `json:"board"`
}

// MarshalJSON writes the game as {"lineLength": 3, "board": [["X", "", ""], …]},
// where the board is [Game.Rows]. Gomoku adds its "rule".
func (g Game) MarshalJSON() ([]byte, error) {
	return json.Marshal(gameJSON{g.Variant().LineLength, g.Variant().Rule, g.Rows()})
}

// UnmarshalJSON reads what MarshalJSON writes, and ignores other keys. It refuses
// what [FromRows] refuses. An error, or null, leaves g as it was.
func (g *Game) UnmarshalJSON(data []byte) error {
	var document *gameJSON
	if err := json.Unmarshal(data, &document); err != nil {
		return fmt.Errorf(`a game is an object with a "lineLength" and a "board": %w`, err)
	}
	if document == nil {
		return nil
	}
	if document.Board == nil {
		return errors.New(`a game needs a "board"`)
	}
	game, err := document.Rule.FromRows(document.Board, document.LineLength)
	if err != nil {
		return err
	}
	*g = game
	return nil
}

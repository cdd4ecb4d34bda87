package tournament

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// positionRecord is the position before a move, as the command solve reads it.
type positionRecord struct {
	ID         string          `json:"id"` // the game's number and the move's
	LineLength int             `json:"lineLength"`
	Rule       rules.Rule      `json:"rule,omitempty"`
	Board      [][]string      `json:"board"`
	Turn       rules.Mark      `json:"turn"`
	Player     string          `json:"player"`
	Move       point           `json:"move"`
	Opening    bool            `json:"opening,omitempty"` // the move was given
	TimeMs     *int            `json:"timeMs,omitempty"`
	Result     bots.Value      `json:"result"` // of the game, for Turn
	Reason     protocol.Reason `json:"reason"`
}

type point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

func writePositionsJSONL(w io.Writer, _ Report, eachGame EachGame) error {
	lines := json.NewEncoder(w)
	return eachGame(func(g game.Game) error {
		record := recordOf(g)
		board, err := rules.New(record.Variant)
		for i := 0; err == nil && i < len(g.Moves); i++ {
			if err := lines.Encode(record.position(i, board)); err != nil {
				return err
			}
			board, err = board.Play(g.Moves[i])
		}
		return err
	})
}

func (g gameRecord) position(move int, before rules.Game) positionRecord {
	turn := before.Turn()
	p := positionRecord{
		ID: fmt.Sprintf("%d-%d", g.Number, move+1), LineLength: g.LineLength, Rule: g.Rule, Board: before.Rows(), Turn: turn,
		Player: g.Of(turn), Move: point(g.Moves[move]), Opening: move < g.OpeningMoves, Result: bots.Tie, Reason: g.Reason,
	}
	if ms, timed := g.timeOf(move); timed {
		p.TimeMs = &ms
	}
	switch g.Winner {
	case turn:
		p.Result = bots.Win
	case turn.Other():
		p.Result = bots.Loss
	}
	return p
}

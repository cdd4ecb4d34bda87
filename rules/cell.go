package rules

import (
	"encoding/json"
	"errors"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/bitboard"
)

// Cell is a place on a board, counted from 0 at the top left: X across and Y
// down. In JSON it is [x, y].
type Cell struct {
	X, Y int
}

func (c Cell) bit() bitboard.Cell { return bitboard.At(c.X, c.Y) }

// MarshalJSON writes the cell as [x,y].
func (c Cell) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, len("[0,0]")), '[')
	text = append(strconv.AppendInt(text, int64(c.X), 10), ',')
	return append(strconv.AppendInt(text, int64(c.Y), 10), ']'), nil
}

// UnmarshalJSON reads a list of exactly two whole numbers.
func (c *Cell) UnmarshalJSON(data []byte) error {
	if len(data) == len("[0,0]") && data[0] == '[' && data[1]-'0' <= 9 && data[2] == ',' && data[3]-'0' <= 9 && data[4] == ']' {
		*c = Cell{int(data[1] - '0'), int(data[3] - '0')} // fast path: one digit each
		return nil
	}
	var pair []*int
	if err := json.Unmarshal(data, &pair); err != nil || len(pair) != 2 || pair[0] == nil || pair[1] == nil {
		return errors.New("a cell is a list of two whole numbers, [x, y]")
	}
	*c = Cell{*pair[0], *pair[1]}
	return nil
}

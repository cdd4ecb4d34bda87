package gomocup

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/bots"
)

// messageOf returns the line that goes before a move, or "" if nothing was searched or proved.
// It is sent at no other time, since some managers take any line for the answer to ABOUT or START.
func messageOf(found bots.Analysis) string {
	if found.Depth == 0 && found.Value != bots.Win {
		return ""
	}
	moves := make([]string, len(found.Line))
	for i, cell := range found.Line {
		moves[i] = formatCell(cell)
	}
	return fmt.Sprintf("MESSAGE depth %d score %s nodes %d pv %s\n", found.Depth, scoreOf(found), found.Nodes, strings.Join(moves, " "))
}

func scoreOf(found bots.Analysis) string {
	distance := ""
	if found.Distance > 0 {
		distance = strconv.Itoa(found.Distance)
	}
	switch found.Value {
	case bots.Win:
		return "+M" + distance
	case bots.Loss:
		return "-M" + distance
	default:
		return strconv.Itoa(found.Score)
	}
}

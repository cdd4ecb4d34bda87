package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/tictactoe/tictactoe/rules"
)

var markColors = map[rules.Mark]color.Attribute{rules.X: color.FgRed, rules.O: color.FgCyan}

// showBoard draws a game. In colour, the last of moves is reversed and a winning
// line is on green.
func (s *Screen) showBoard(game rules.Game, moves []rules.Cell) {
	v, line := game.Variant(), game.Line()
	margin := len(strconv.Itoa(v.Height))
	rule := strings.Repeat(" ", margin+1) + strings.Repeat("~", 4*v.Width+1) + "\n"

	var text strings.Builder
	text.WriteString("\n" + strings.Repeat(" ", margin))
	for x := range v.Width {
		fmt.Fprintf(&text, "%4d", x+1)
	}
	text.WriteString("\n" + rule)
	for y := range v.Height {
		fmt.Fprintf(&text, "%*d |", margin, y+1)
		for x := range v.Width {
			cell := rules.Cell{X: x, Y: y}
			last := len(moves) > 0 && cell == moves[len(moves)-1]
			text.WriteString(s.drawCell(game.At(cell), last, slices.Contains(line, cell)) + "|")
		}
		text.WriteString("\n" + rule)
	}
	s.print(text.String() + "\n")
}

func (s *Screen) drawCell(mark rules.Mark, last, winning bool) string {
	text := fmt.Sprintf(" %1s ", mark)
	if !s.color || mark == rules.Empty {
		return text
	}
	style := color.New(color.Bold, markColors[mark])
	switch {
	case winning && last:
		style = color.New(color.FgBlack, color.BgGreen, color.Underline)
	case winning:
		style = color.New(color.FgBlack, color.BgGreen)
	case last:
		style.Add(color.ReverseVideo)
	}
	style.EnableColor()
	return style.Sprint(text)
}

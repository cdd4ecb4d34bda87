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
	if v := game.Variant(); max(v.Width, v.Height) > rules.MaxSize {
		s.showLargeBoard(game, moves)
		return
	}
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

// showLargeBoard leaves out the grid, so that 20×20 fits a terminal of 80×24. To find a cell by,
// it numbers all four sides and marks every fifth crossing. Without colour, the last
// move is in brackets.
func (s *Screen) showLargeBoard(game rules.Game, moves []rules.Cell) {
	v, line := game.Variant(), game.Line()
	columns := "  "
	for x := range v.Width {
		columns += fmt.Sprintf("%3d", x+1)
	}
	var text strings.Builder
	for y := range v.Height {
		fmt.Fprintf(&text, "%2d ", y+1)
		for x := range v.Width {
			cell := rules.Cell{X: x, Y: y}
			switch mark, last := game.At(cell), len(moves) > 0 && cell == moves[len(moves)-1]; {
			case last && !s.color:
				fmt.Fprintf(&text, "[%v]", mark)
			case mark != rules.Empty:
				text.WriteString(s.drawCell(mark, last, slices.Contains(line, cell)))
			case (x+1)%5 == 0 && (y+1)%5 == 0:
				text.WriteString(" + ")
			default:
				text.WriteString(" . ")
			}
		}
		fmt.Fprintf(&text, " %d\n", y+1)
	}
	s.print("\n" + columns + "\n" + text.String() + columns + "\n")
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

package webclient

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// A boardDrawing is a board in SVG units, one to a cell.
// assets/js/board/drawing.js keeps the same picture up to date.
type boardDrawing struct {
	Width, Height int
	Large         bool // a side is longer than any classic board's
	// Grid, LastMove and Line are path data, empty if there is nothing to draw.
	Grid, LastMove, Line string
	// Marks are in the order of play.
	Marks []placedMark
}

type placedMark struct {
	rules.Cell
	Mark string
}

func drawBoard(state *protocol.State) boardDrawing {
	drawing := boardDrawing{Width: state.Width, Height: state.Height, Grid: gridPath(state.Variant)}
	drawing.Large = max(state.Width, state.Height) > rules.MaxSize
	for _, cell := range state.Moves {
		drawing.Marks = append(drawing.Marks, placedMark{cell, state.Board[cell.Y][cell.X]})
	}
	if n := len(state.Moves); n > 0 {
		last := state.Moves[n-1]
		drawing.LastMove = fmt.Sprintf("M%d %dh1v1h-1z", last.X, last.Y)
	}
	if n := len(state.Line); n > 0 {
		from, to := state.Line[0], state.Line[n-1]
		drawing.Line = fmt.Sprintf("M%d.5 %d.5L%d.5 %d.5", from.X, from.Y, to.X, to.Y)
	}
	return drawing
}

func gridPath(variant rules.Variant) string {
	var path strings.Builder
	for x := 1; x < variant.Width; x++ {
		fmt.Fprintf(&path, "M%d 0V%d", x, variant.Height)
	}
	for y := 1; y < variant.Height; y++ {
		fmt.Fprintf(&path, "M0 %dH%d", y, variant.Width)
	}
	return path.String()
}

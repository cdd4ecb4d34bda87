package gomoku

import "github.com/tictactoe/tictactoe/rules"

// Spot is a free cell, as the side to move sees it.
type Spot struct {
	Cell         rules.Cell
	Mine, Theirs Pattern
	Priority     int // by the built-in weights, in [PriorityUnit]
}

// Survey returns the free cells of an unfinished game of five in a row, in reading order.
func Survey(game rules.Game) []Spot {
	var b board
	b.load(game, fitted())
	spots := make([]Spot, 0, b.free)
	for _, m := range b.appendFree(nil) {
		c := m.cell()
		spots = append(spots, Spot{c.coords(), b.pattern(c, b.turn), b.pattern(c, b.turn.other()), b.priority(c)})
	}
	return spots
}

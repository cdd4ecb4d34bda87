package gomoku

import "github.com/tictactoe/tictactoe/rules"

// Spot is a free cell, as the side to move sees it.
type Spot struct {
	Cell         rules.Cell
	Mine, Theirs Pattern
	Priority     int // in [PriorityUnit]
}

// Survey returns the free cells of an unfinished game of five in a row, in reading order. A nil
// model is the built-in one.
func Survey(game rules.Game, model *Model) []Spot {
	if model == nil {
		model = fitted()
	}
	var b board
	b.load(game, model)
	spots := make([]Spot, 0, b.free)
	for _, m := range b.appendFree(nil) {
		c := m.cell()
		spots = append(spots, Spot{c.coords(), b.pattern(c, b.turn), b.pattern(c, b.turn.other()), b.priority(c)})
	}
	return spots
}

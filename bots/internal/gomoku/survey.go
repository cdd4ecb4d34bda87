package gomoku

import (
	"math"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/rules"
)

// Spot is a free cell, as the side to move sees it.
type Spot struct {
	Cell         rules.Cell
	Mine, Theirs Pattern
	Priority     int // in [PriorityUnit]
}

// Survey returns the free cells of an unfinished game of five in a row, in reading order. A nil
// model is the built-in one.
func Survey(game rules.Game, model *Model) []Spot {
	var b board
	b.load(game, model)
	spots := make([]Spot, 0, b.free)
	for _, m := range b.appendFree(nil) {
		c := m.cell()
		spots = append(spots, Spot{c.coords(), b.pattern(c, b.turn), b.pattern(c, b.turn.other()), b.priority(c)})
	}
	return spots
}

// Sample picks one of the spots from the softmax of their priorities, by the Gumbel-max method.
// At a temperature of 1 it makes each move as often as a search would, and at 0 only the first choice.
func Sample(spots []Spot, temperature float64, random *rand.Rand) rules.Cell {
	best, highest := spots[0].Cell, math.Inf(-1)
	for _, s := range spots {
		gumbel := -math.Log(random.ExpFloat64())
		if value := float64(s.Priority)/PriorityUnit + temperature*gumbel; value > highest {
			best, highest = s.Cell, value
		}
	}
	return best
}

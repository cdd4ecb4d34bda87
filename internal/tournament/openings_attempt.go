package tournament

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/rules"
)

// maxSample is the most cells that an attempt looks at for each move.
const maxSample = 14

var directions = [...]rules.Cell{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}}

// attempt plays an opening that does not end the game. Each move is the calmest of a
// sample of cells. The first half of the attempts keep to the middle of the board.
func (o *Openings) attempt(random *rand.Rand, number int) (game rules.Game, moves []rules.Cell) {
	game, _ = rules.New(o.Variant) // the settings have been checked
	central := number < openingAttempts/2 && 2**o.OpeningMoves <= len(slices.DeleteFunc(game.LegalMoves(), o.nearEdge))
	first := []rules.Mark{rules.X, rules.O}[*o.OpeningMoves%2]
	sample := make([]rules.Cell, o.sampleSize(number))
	for range *o.OpeningMoves {
		choices := slices.DeleteFunc(game.LegalMoves(), func(c rules.Cell) bool {
			next, _ := game.Play(c)
			return next.Status() != rules.Play || central && o.nearEdge(c)
		})
		if len(choices) == 0 {
			break
		}
		for i := range sample {
			sample[i] = choices[random.IntN(len(choices))]
		}
		move := slices.MinFunc(sample, func(a, b rules.Cell) int { return cmp.Compare(tension(game, a, first), tension(game, b, first)) })
		game, _ = game.Play(move)
		moves = append(moves, move)
	}
	return game, moves
}

// sampleSize is small on a small board, where choosing would leave few different openings.
func (o *Openings) sampleSize(attempt int) int {
	switch cells := o.Width * o.Height; {
	case cells <= 16:
		return 1
	case cells < 36:
		return min(1+attempt/2, maxSample)
	default:
		return maxSample
	}
}

// nearEdge reports whether a cell is outside the middle of a large board, where a mark is nearly useless.
func (o *Openings) nearEdge(c rules.Cell) bool {
	edgeX, edgeY := max(0, o.Width-5)/2, max(0, o.Height-5)/2
	return c.X < edgeX || c.X >= o.Width-edgeX || c.Y < edgeY || c.Y >= o.Height-edgeY
}

// tension returns what a move adds to the open lines of both sides. Each mark doubles a line's
// weight, and the lines of the side that is first to move after the opening count double.
func tension(game rules.Game, move rules.Cell, first rules.Mark) (added int) {
	mover, v := game.Turn(), game.Variant()
	weight := func(side rules.Mark, marks int) int {
		if side == first {
			return 2 << marks
		}
		return 1 << marks
	}
	for _, d := range directions {
		for back := range v.LineLength {
			at := func(i int) rules.Cell { return rules.Cell{X: move.X + (i-back)*d.X, Y: move.Y + (i-back)*d.Y} }
			if !v.Contains(at(0)) || !v.Contains(at(v.LineLength-1)) {
				continue
			}
			var marks [3]int // by Mark
			for i := range v.LineLength {
				marks[game.At(at(i))]++
			}
			if marks[mover.Other()] == 0 {
				added += weight(mover, marks[mover])
			}
			if marks[mover] == 0 {
				added -= weight(mover.Other(), marks[mover.Other()])
			}
		}
	}
	return added
}

package tournament

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/rules"
)

// maxSample is the most cells that an attempt looks at for each move.
const maxSample = 14

// The sides of the squares that openings keep to. The wide one is all of a classic board.
const narrowSquare, wideSquare = 5, rules.MaxSize

var directions = [...]rules.Cell{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}}

// attempt plays an opening that does not end the game. Each move is the calmest of a
// sample of cells.
func (o *Openings) attempt(random *rand.Rand, number int) (game rules.Game, moves []rules.Cell) {
	game, _ = rules.New(o.Variant) // the settings have been checked
	side := o.squareSide(number)
	first := []rules.Mark{rules.X, rules.O}[*o.OpeningMoves%2]
	sample := make([]rules.Cell, o.sampleSize(number))
	for range *o.OpeningMoves {
		choices := slices.DeleteFunc(game.LegalMoves(), func(c rules.Cell) bool {
			if !o.inSquare(side, c) {
				return true
			}
			next, _ := game.Play(c)
			return next.Status() != rules.Play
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

// sampleSize is small on a small board, where choosing would leave few different openings. So it is
// on a large one, where the calmest moves leave the side to move well ahead.
func (o *Openings) sampleSize(attempt int) int {
	switch cells := o.Width * o.Height; {
	case cells <= 16:
		return 1
	case cells > classicCells:
		return 3
	case cells < 36:
		return min(1+attempt/2, maxSample)
	default:
		return maxSample
	}
}

// squareSide returns the side of the central square that an attempt keeps to. A mark near the edge is
// nearly useless, so the first half of the attempts take a narrow one, if the moves fill at most half of it.
func (o *Openings) squareSide(attempt int) int {
	edgeX, edgeY := o.edges(narrowSquare)
	if attempt < openingAttempts/2 && 2**o.OpeningMoves <= (o.Width-2*edgeX)*(o.Height-2*edgeY) {
		return narrowSquare
	}
	return wideSquare
}

// edges returns the columns and the rows on each side of a central square, which grows by one to be centred.
func (o *Openings) edges(side int) (x, y int) {
	return max(0, o.Width-side) / 2, max(0, o.Height-side) / 2
}

func (o *Openings) inSquare(side int, c rules.Cell) bool {
	edgeX, edgeY := o.edges(side)
	return c.X >= edgeX && c.X < o.Width-edgeX && c.Y >= edgeY && c.Y < o.Height-edgeY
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

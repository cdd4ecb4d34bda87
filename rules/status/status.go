// Package status reads a 3×3 board of integers.
package status

import "github.com/tictactoe/tictactoe/internal/bitboard"

const size = 3

// The cells, of which x and o are also results.
const (
	empty = 0
	x     = 1
	o     = 2
)

// The other results.
const (
	unfinished = -1
	catsGame   = 0
)

// Of returns how a 3×3 board stands, whose cells are 0 (empty), 1 (X) or 2 (O):
// -1 if it is unfinished, 0 for a cat's game, 1 if X has won and 2 if O has.
//
// It does not ask who began or whose turn it was; rules.Check does. A malformed
// board has no result, and so gives -1: one that is not 3×3, that has any other
// number in it, or on which both sides have a line.
func Of(board [][]int) int {
	if len(board) != size {
		return unfinished
	}
	var cells [o + 1]bitboard.Set
	for row, values := range board {
		if len(values) != size {
			return unfinished
		}
		for column, value := range values {
			if value < empty || value > o {
				return unfinished
			}
			cells[value] = cells[value].With(bitboard.At(column, row))
		}
	}
	switch xWon, oWon := cells[x].HasLine(size), cells[o].HasLine(size); {
	case xWon && oWon:
		return unfinished
	case xWon:
		return x
	case oWon:
		return o
	case cells[empty].Count() == 0:
		return catsGame
	default:
		return unfinished
	}
}

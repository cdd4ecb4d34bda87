package bots

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

var easyGlance = glance{fours: 0.9, threes: 0.85, forks: 0.3, noise: 1}

// easy takes a win, and blocks one four times in five. Otherwise it samples a few
// cells, and takes the one that adds to its longest line. It does not look for forks.
func easy(_ context.Context, game rules.Game, options Options) Analysis {
	if isGomoku(game) {
		return easyGlance.move(game, options)
	}
	const blocksInFive, cellsConsidered = 4, 3
	board, p, random := grid.Of(game.Variant()), grid.PositionOf(game), seededRand(options.Seed, game)

	choices := board.Free(p)
	if wins := board.Wins(p); !wins.Empty() {
		choices = wins
	} else if blocks := board.Wins(p.Swapped()); !blocks.Empty() && random.IntN(5) < blocksInFive {
		choices = blocks
	}
	cells := shuffled(choices, random)
	best := slices.MaxFunc(cells[:min(cellsConsidered, len(cells))], func(a, b bitboard.Cell) int {
		return longestLine(board, p, a) - longestLine(board, p, b)
	})
	return unsearched(grid.Coords(best))
}

// longestLine returns the most marks that I have on an open line through c.
func longestLine(board *grid.Board, p grid.Position, c bitboard.Cell) (marks int) {
	for _, line := range board.Lines {
		if line.Has(c) && !line.Meets(p.Theirs) {
			marks = max(marks, line.And(p.Mine).Count())
		}
	}
	return marks
}

func shuffled(set bitboard.Set, random *rand.Rand) []bitboard.Cell {
	cells := slices.Collect(set.All())
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return cells
}

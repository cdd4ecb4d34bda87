package proof

import (
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// Book is a strategy with which X always wins. It lists only the moves that
// need finding: not forced wins, and not blocks.
type Book struct {
	rules.Variant
	Entries []Entry // in the order of their positions
}

// Entry is a canonical position, with X to move, and the move that wins it.
type Entry struct {
	grid.Position
	Move bitboard.Cell
}

// Move returns the strategy's move in a canonical position on the book's board.
// sure says that it is known to win. Otherwise it is a block, or there is none.
func (b *Book) Move(board *grid.Board, p grid.Position) (move bitboard.Cell, found, sure bool) {
	if i, ok := slices.BinarySearchFunc(b.Entries, p, Entry.Compare); ok {
		return b.Entries[i].Move, true, true
	}
	if move, ok := board.ForcedWin(p); ok {
		return move, true, true
	}
	if danger := board.Wins(p.Swapped()); !danger.Empty() {
		return danger.First(), true, false
	}
	return 0, false, false
}

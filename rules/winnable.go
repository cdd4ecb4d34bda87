package rules

import "github.com/tictactoe/tictactoe/internal/bitboard"

// CanWin reports whether any series of legal moves, however poor the other
// side's, ends with a line for this side.
func (g Game) CanWin(side Mark) bool {
	if g.over() {
		return g.winner() == side
	}
	if !g.classic() {
		return g.gomoku().canWin(side, g.next())
	}
	v := g.variant()
	board, ours, theirs := bitboard.Board(v.Width, v.Height), g.marksOf(side), g.marksOf(side.Other())
	for _, line := range board.Lines(v.LineLength) {
		if line.Meets(theirs) {
			continue
		}
		theirMoves := line.Minus(ours).Count()
		if g.next() == side {
			theirMoves--
		}
		elsewhere := cellsOf(board.Minus(line.Or(ours).Or(theirs)))
		if canAddWithoutLine(theirs, elsewhere, theirMoves, v.LineLength) {
			return true
		}
	}
	return false
}

// canAddWithoutLine reports whether count of the free cells can join marks and make no line.
func canAddWithoutLine(marks bitboard.Set, free []Cell, count, lineLength int) bool {
	for i := 0; count > 0 && i <= len(free)-count; i++ {
		more := marks.With(free[i].bit())
		if !more.HasLine(lineLength) && canAddWithoutLine(more, free[i+1:], count-1, lineLength) {
			return true
		}
	}
	return count == 0
}

package rules

import "github.com/tictactoe/tictactoe/rules/internal/bitboard"

// CanWin reports whether any series of legal moves, however poor the other
// side's, ends with a line for this side.
func (g Game) CanWin(side Mark) bool {
	if g.over() {
		return g.winner() == side
	}
	v := g.variant()
	board, ours, theirs := bitboard.Board(v.Width, v.Height), g.marksOf(side), g.marksOf(side.Other())
	for _, line := range linesOf(v) {
		if line.Meets(theirs) {
			continue
		}
		theirMoves := line.Without(ours).Count()
		if g.next() == side {
			theirMoves--
		}
		elsewhere := cellsOf(board.Without(line.With(ours).With(theirs)))
		if canAddWithoutLine(theirs, elsewhere, theirMoves, v.LineLength) {
			return true
		}
	}
	return false
}

// linesOf returns every place where a winning line fits.
func linesOf(v Variant) (lines []bitboard.Set) {
	for x, y := range bitboard.Board(v.Width, v.Height).All() {
		for _, step := range [...]Cell{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			if !v.Contains(Cell{x + step.X*(v.LineLength-1), y + step.Y*(v.LineLength-1)}) {
				continue
			}
			var line bitboard.Set
			for i := range v.LineLength {
				line = line.With(bitboard.Cell(x+step.X*i, y+step.Y*i))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// canAddWithoutLine reports whether count of the free cells can join marks and make no line.
func canAddWithoutLine(marks bitboard.Set, free []Cell, count, lineLength int) bool {
	for i := 0; count > 0 && i <= len(free)-count; i++ {
		more := marks.With(bitboard.Cell(free[i].X, free[i].Y))
		if !more.HasLine(lineLength) && canAddWithoutLine(more, free[i+1:], count-1, lineLength) {
			return true
		}
	}
	return count == 0
}

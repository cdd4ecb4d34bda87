package gomoku

import "github.com/tictactoe/tictactoe/rules"

// learned is what one search has found out about moves, for ordering those of other positions.
type learned struct {
	// By the number of free cells: the last move that caused a cutoff, and the last that won by threats.
	killers, wins [rules.MaxGomokuSize*rules.MaxGomokuSize + 1]cell

	// history is how well each side's move on a cell has done, within ±maxHistory.
	history [2][maxCells]int16
}

// cutoff notes the move that ended a search of b to some depth, and those that had failed before it.
func (l *learned) cutoff(b *board, c cell, failed []cell, depth int) {
	l.killers[b.free] = c
	history, step := &l.history[b.turn&1], historyStep(depth)
	towards := func(c cell, limit int) {
		h := &history[c&cellMask]
		*h += int16((limit - int(*h)) * step / maxHistory)
	}
	towards(c, maxHistory)
	for _, c := range failed {
		towards(c, -maxHistory)
	}
}

// promote adds to the priorities of b's moves.
func (l *learned) promote(b *board, moves []move) {
	killer, history := l.killers[b.free], &l.history[b.turn&1]
	for i, m := range moves {
		moves[i] += move(history[m.cell()&cellMask]) << 16
		if m.cell() == killer {
			moves[i] += killerBonus << 16
		}
	}
}

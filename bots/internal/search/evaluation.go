package search

import "github.com/tictactoe/tictactoe/rules"

// score is how good a position is for the side to move. A tie is 0. A certain win
// is won plus the cells left free at its end, so that sooner is better.
type score int32

const (
	won      score = 1 << 24
	infinity score = 2 * won
)

// worthByMissing is the worth of a line that is open to a side, by the marks it lacks.
var worthByMissing = [rules.MaxSize + 1]score{0, 800, 600, 150, 30, 6, 5, 4, 3, 2, 1}

// priorityByMissing is what such a line adds to the priority of a move on it.
var priorityByMissing = [rules.MaxSize + 1]int32{0, 600, 420, 200, 56, 14, 7, 4, 3, 2, 1}

// tally is the marks on a line: X's in the low four bits and O's in the high.
type tally uint8

func tallyOf(s side, marks int) tally { return tally(marks) << (4 * s) }

// weights is what a line means to one side, looked up by its tally.
type weights struct {
	gain      [256]score // in its own worth, from a mark on the line
	harm      [256]score // to the other side's worth
	priority  [256]int32 // to play there: 0 only if nobody can make the line
	potential [256]int32 // see board.potential
}

func newWeights(s side, length int) (w weights) {
	for marks := range length {
		missing, mine, theirs := length-marks, tallyOf(s, marks), tallyOf(s.other(), marks)
		w.gain[mine] = worthByMissing[missing-1] - worthByMissing[missing]
		w.harm[theirs] = worthByMissing[missing]
		w.priority[mine] += 3 * priorityByMissing[missing]
		w.priority[theirs] += 2 * priorityByMissing[missing]
		w.potential[mine] = wholeLine >> missing
	}
	return w
}

// estimate counts the open lines of both sides. Those of the side to move are
// worth more, since it is the first to use them.
func (p *position) estimate() score {
	mine, theirs := p.worth[p.turn], p.worth[p.turn.other()]
	return mine + mine/4 - theirs
}

// winAfter is the score of a win so many moves from now, or of a tie if the board
// is full by then.
func (p *position) winAfter(moves int) score {
	if moves > p.free {
		return 0
	}
	return won + score(p.free-moves)
}

// wholeLine is the potential of a line that lacks nothing.
const wholeLine = 1 << rules.MaxSize

// potential sums a side's open lines, each halved for every mark that it lacks.
// Erdős and Selfridge showed that a blocker who is to move can keep the sum from
// ever growing, so below one whole line the side cannot win.
func (b *board) potential(p *position, s side) (sum int32) {
	w := &b.weights[s]
	for _, t := range p.tallies[:len(b.Lines)] {
		sum += w.potential[t]
	}
	if s == p.turn {
		return 2 * sum // the most that its move can make of it
	}
	return sum
}

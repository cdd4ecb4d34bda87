package gomoku

// score is how good a position is for the side to move. A tie is 0. A certain win
// is won plus the cells left free at its end, so that sooner is better.
type score int32

const (
	maxEstimate score = 16 * ScoreUnit
	won         score = 30_000
	infinity    score = 32_000
)

// winAfter is the score of a win so many moves from now.
func (b *board) winAfter(moves int) score {
	return won + score(max(b.free-moves, 0))
}

// decided returns the score of a position whose counts alone show how it ends.
func (b *board) decided() (score, bool) {
	me, them := b.turn, b.turn.other()
	switch danger := b.count(them, fives); {
	case b.count(me, fives) > 0:
		return b.winAfter(1), true
	case danger > 1:
		return -b.winAfter(2), true
	case danger > 0:
		return 0, false
	case b.count(me, openFours) > 0:
		return b.winAfter(3), true
	case b.count(me, forks) > 0 && b.count(them, fours) == 0: // one mark cannot block two lines
		return b.winAfter(5), true
	}
	return 0, b.count(me, useful) == 0 && b.count(them, useful) == 0
}

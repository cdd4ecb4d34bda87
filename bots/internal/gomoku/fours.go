package gomoku

// maxFours bounds a sequence of fours.
const maxFours = 16

// winByFours looks for a win in which every move is a four. To stay cheap, it follows a four
// only with one on a line through it.
func (s *searcher) winByFours() (win score, found bool) {
	if s.count(s.turn, leadingFours) == 0 {
		return 0, false
	}
	first := len(s.moves)
	s.moves = s.appendFlagged(s.moves, s.turn.own(makesFour))
	win, found = s.tryFours(s.moves[first:], maxFours)
	s.moves = s.moves[:first]
	return win, found
}

// tryFours tries those that lead on, or else the one that blocks a four of the other side.
func (s *searcher) tryFours(moves []move, left int) (score, bool) {
	for _, m := range moves {
		if !s.is(m.cell(), s.turn, leadingFours) && s.count(s.turn.other(), fives) == 0 {
			continue
		}
		if win, found := s.tryFour(m.cell(), left); found {
			s.winningMove = m.cell()
			return win, true
		}
	}
	return 0, false
}

func (s *searcher) tryFour(c cell, left int) (win score, found bool) {
	me, them := s.turn, s.turn.other()
	var space [8]move
	finishes := s.appendFinishes(space[:0], c, me)
	block := finishes[0].cell()
	switch {
	case len(finishes) > 1:
		return s.winAfter(3), true
	case s.is(c, me, forks) && !s.has(block, them, makesFour):
		return s.winAfter(5), true
	case left == 0 || s.has(block, them, makesOpenFour):
		return 0, false
	}
	s.Spend()
	allowed := s.Spend()
	if !allowed {
		return 0, false
	}
	s.play(c)
	s.play(block)
	first := len(s.moves)
	switch win, found = s.decided(); {
	case found:
		found = win >= won
	case s.count(them, fives) == 0:
		s.moves = s.appendAligned(s.moves, c, me, makesFour)
	case s.has(s.block(), me, makesFour):
		s.moves = append(s.moves, move(s.block()))
	}
	if len(s.moves) > first {
		win, found = s.tryFours(s.moves[first:], left-1)
		s.moves = s.moves[:first]
	}
	s.undo()
	s.undo()
	return win, found
}

package gomoku

// maxFours bounds a sequence of fours.
const maxFours = 16

// winByThreats looks for a win by fours, and then if asked to by open threes as well. It sets
// winningMove if it finds one. The position must not be decided, nor need a block.
func (s *searcher) winByThreats(threes bool) (score, bool) {
	win, found := s.winByFours()
	if found || !threes {
		return win, found
	}
	return s.winByThrees(maxThrees, noCell)
}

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

// winByThrees looks for a win by at most so many open threes, and then fours. It tries only the
// likeliest threes, on a line through the one before if there was one, but every defence.
func (s *searcher) winByThrees(threes int, before cell) (win score, found bool) {
	me := s.turn
	if s.count(me, leadingThrees) == 0 {
		return 0, false
	}
	first := len(s.moves)
	if before == noCell {
		s.moves = s.appendFlagged(s.moves, me.own(makesLeadingThree))
	} else {
		s.moves = s.appendAligned(s.moves, before, me, makesLeadingThree)
	}
	moves := s.moves[first:]
	s.rate(moves)
	for rank := 0; rank < min(len(moves), threesTried) && !found && s.Spend(); rank++ {
		bringBest(moves[rank:])
		c := moves[rank].cell()
		s.play(c)
		win, found = s.losesToThreats(threes-1, c)
		s.undo()
		s.winningMove = c
	}
	s.moves = s.moves[:first]
	return win, found
}

// losesToThreats reports whether the side to move, which faces an open three made at attack,
// loses after every defence. It returns the other side's score.
func (s *searcher) losesToThreats(threes int, attack cell) (win score, lost bool) {
	if value, over := s.decided(); over {
		return -value, value <= -won
	}
	first := len(s.moves)
	s.moves = s.appendDefences(s.moves)
	moves := s.moves[first:]
	s.rate(moves)
	win, lost = s.winAfter(4), true
	for rank := 0; rank < len(moves) && lost; rank++ {
		bringBest(moves[rank:])
		var later score
		later, lost = s.defenceFails(moves[rank].cell(), threes, attack)
		win = min(win, later)
	}
	s.moves = s.moves[:first]
	return win, lost
}

func (s *searcher) defenceFails(c cell, threes int, attack cell) (win score, fails bool) {
	allowed := threes >= -maxCounterFours && s.Spend()
	if !allowed {
		return 0, false
	}
	defender, attacker := s.turn, s.turn.other()
	s.play(c)
	switch value, over := s.decided(); {
	case over:
		win, fails = value, value >= won
	case s.count(defender, fives) > 0:
		s.play(s.block())
		if s.count(attacker, fives) == 0 && s.count(attacker, openFours) > 0 {
			win, fails = s.losesToThreats(threes-1, attack)
		}
		s.undo()
	default:
		win, fails = s.winByFours()
		if !fails && threes > 0 && s.count(defender, openFours) == 0 {
			win, fails = s.winByThrees(threes, attack)
		}
	}
	s.undo()
	return win, fails
}

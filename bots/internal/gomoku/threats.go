package gomoku

// threatKey keeps the entries of the search by threats apart from the others. Their depth is its budget.
const threatKey = 0x5851_F42D_4C95_7F2D

// winByThreats looks for a win in which every move is a four or an open three, and sets
// winningMove if it finds one. It tries every defence, but only the threats that fit in the
// budget. lastThreat is noCell for the first.
//
// The position must not be decided, nor need a block. Pass an estimate of 0 if there is none.
func (s *searcher) winByThreats(budget int, estimate score, lastThreat cell) (win score, found bool) {
	most := budget + min(budgetForEstimate(estimate), -leastBudget)
	if most < leastThreatCost || s.count(s.turn, leadingThreats) == 0 {
		return s.winByFours()
	}
	switch known := s.table.find(s.hash ^ threatKey); {
	case known.bound == atLeast:
		s.winningMove = known.move
		return known.score, true
	case known.bound == 0:
		win, found = s.winByFours()
		if found {
			return win, true
		}
	case int(known.depth) >= budget:
		return 0, false
	}

	first := len(s.moves)
	s.appendThreats(lastThreat)
	for rank, moves := 0, s.moves[first:]; rank < len(moves) && !found; rank++ {
		bringBest(moves[rank:])
		c, spent := moves[rank].cell(), threatCost(rank, moves[rank].priority())
		allowed := spent <= most && s.Spend()
		if !allowed {
			break
		}
		s.play(c)
		win, found = s.losesToThreats(budget-spent, c)
		s.undo()
		s.winningMove = c
	}
	s.moves = s.moves[:first]
	if found {
		s.learned.wins[s.free] = s.winningMove
		s.table.store(s.hash^threatKey, entry{win, s.winningMove, 0, atLeast})
	} else if !s.Stopped {
		s.table.store(s.hash^threatKey, entry{0, noCell, int16(budget), atMost})
	}
	return win, found
}

// appendThreats lists the threats that add to a second line, with their priorities. A
// side that faces an open three has time only for fours.
func (s *searcher) appendThreats(lastThreat cell) {
	me, first := s.turn, len(s.moves)
	threatened := s.count(me.other(), openFours) > 0
	cells := s.appendFlagged(s.moves, me.own(makesLeadingThreat))
	s.moves = cells[:first]
	for _, m := range cells[first:] {
		c, priority := m.cell(), s.priority(m.cell())
		if s.has(c, me, makesFour) {
			priority += fourBonus
		} else if threatened {
			continue
		}
		if lastThreat != noCell && !c.alignedWith(lastThreat) {
			priority -= unalignedPenalty
		}
		if c == s.learned.wins[s.free] {
			priority += winBonus
		}
		s.moves = append(s.moves, move(priority)<<16|m)
	}
}

// losesToThreats reports whether the side to move loses after every defence to
// lastThreat. It returns the other side's score.
func (s *searcher) losesToThreats(budget int, lastThreat cell) (win score, lost bool) {
	if value, over := s.decided(); over {
		return -value, value <= -won
	}
	me, first := s.turn, len(s.moves)
	switch {
	case s.count(me.other(), fives) > 0:
		return s.defenceFails(s.block(), budget, lastThreat)
	case s.count(me.other(), openFours) == 0:
		return 0, false
	}
	s.moves = s.appendDefences(s.moves)
	moves := s.moves[first:]
	s.rate(moves)
	win, lost = s.winAfter(4), true
	for rank := 0; rank < len(moves) && lost; rank++ {
		bringBest(moves[rank:])
		c, left := moves[rank].cell(), budget
		if s.has(c, me, makesFour) {
			left -= counterFourCost
		}
		var later score
		later, lost = s.defenceFails(c, left, lastThreat)
		win = min(win, later)
	}
	s.moves = s.moves[:first]
	return win, lost
}

func (s *searcher) defenceFails(c cell, budget int, lastThreat cell) (win score, fails bool) {
	allowed := budget >= leastBudget && s.Spend()
	if !allowed {
		return 0, false
	}
	defender := s.turn
	s.play(c)
	switch value, over := s.decided(); {
	case over:
		win, fails = value, value >= won
	case s.count(defender, fives) > 0:
		s.play(s.block())
		win, fails = s.losesToThreats(budget, lastThreat)
		s.undo()
	case s.count(defender, openFours) > 0 || s.count(s.turn, leadingThreats) == 0: // it has no estimate, or no use for one
		win, fails = s.winByThreats(budget, 0, lastThreat)
	default:
		win, fails = s.winByThreats(budget, s.estimate(), lastThreat)
	}
	s.undo()
	return win, fails
}

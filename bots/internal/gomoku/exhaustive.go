package gomoku

// solvableCells is how many cells may still be of use, summed over both sides, for a search
// to the end of every line to be worth a try.
const solvableCells = 50

// exhaustiveKey keeps that search's entries apart from those of the selective one.
const exhaustiveKey = 0x9E37_79B9_7F4A_7C15

func (b *board) solvable() bool {
	return b.count(0, useful)+b.count(1, useful) <= solvableCells
}

// exhaust is like search, but estimates nothing, and so can prove a tie.
func (s *searcher) exhaust(alpha, beta score) score {
	me, them := s.turn, s.turn.other()
	switch value, over := s.decided(); {
	case over:
		return value
	case alpha >= 0 && s.count(me, useful) == 0, beta <= 0 && s.count(them, useful) == 0:
		return 0
	}
	known := s.table.find(s.hash ^ exhaustiveKey)
	if known.settles(0, alpha, beta) {
		return known.score
	}

	first := len(s.moves)
	s.moves = s.appendCandidates(s.moves)
	moves := s.moves[first:]
	s.rate(moves)
	result := entry{score: -s.winAfter(4), move: noCell, depth: int16(s.free), bound: atMost}
	for passed := false; len(moves) > 0 && alpha < beta && s.Spend(); moves = moves[1:] {
		bringBest(moves)
		c := moves[0].cell()
		if s.patterns[c] == 0 && s.reach == 4 { // in freestyle, cells that are of no use are all alike
			if passed {
				continue
			}
			passed = true
		}
		s.play(c)
		got := -s.exhaust(-beta, -alpha)
		s.undo()
		result.score = max(result.score, got)
		if got > alpha {
			alpha, result.move, result.bound = got, c, exactly
		}
	}
	s.moves = s.moves[:first]
	if s.Stopped {
		return 0
	}
	if result.score >= beta {
		result.bound = atLeast
	}
	s.table.store(s.hash^exhaustiveKey, result)
	return result.score
}

// appendCandidates lists every move that is not seen at once to lose, or else the blocks.
func (b *board) appendCandidates(moves []move) []move {
	switch them := b.turn.other(); {
	case b.count(them, fives) > 0:
		return b.appendFives(moves, them)
	case b.count(them, openFours) > 0:
		return b.appendDefences(moves)
	}
	return b.appendFree(moves)
}

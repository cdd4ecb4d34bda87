package gomoku

import "github.com/tictactoe/tictactoe/bots/internal/limit"

// searcher is the state of one thread.
type searcher struct {
	board
	limit.Budget
	table   table
	learned learned

	moves       []move // the lists of the positions on the way to this one
	winningMove cell   // the first of the last win that threats were found to force
}

// search returns the score of the position if that lies between alpha and beta, and
// otherwise a bound on it. It handles forced positions itself, and calls choose for the rest.
func (s *searcher) search(depth int, alpha, beta score) score {
	if value, over := s.decided(); over {
		return value
	}
	them := s.turn.other()
	switch least, most := -s.winAfter(4), s.winAfter(5); {
	case s.count(them, fives) > 0:
		return s.try(s.block(), depth, 0, true, alpha, beta)
	case most <= alpha:
		return most
	case least >= beta:
		return least
	}
	known := s.table.find(s.hash)
	if known.settles(max(depth, 0), alpha, beta) {
		return known.score
	}

	// A side that faces an open three has no estimate, and must answer whatever the depth.
	threatened := s.count(them, openFours) > 0
	isLeaf, mayPrune := !threatened && depth <= 0, !threatened && beta-alpha == 1
	var unrefined, estimate score
	if !threatened {
		unrefined = s.estimate()
		estimate = known.refine(unrefined)
	}
	if isLeaf && estimate >= beta || mayPrune && beta > -maxEstimate && estimate-safeLead(depth) >= beta {
		return estimate
	}
	if !known.isWin() {
		win, found := s.winByThreats(threatBudget(depth), unrefined, noCell)
		if found {
			known = entry{win, s.winningMove, 0, atLeast}
			s.table.store(s.hash, known)
		}
	}
	if known.isWin() && (known.score >= beta || depth <= 0) {
		return known.score
	}
	if isLeaf || mayPrune && alpha < maxEstimate && estimate+hopelessLag(depth) <= alpha {
		return estimate
	}
	if known.move == noCell && depth >= 2*ply { // a later search will have a move to start from
		depth -= ply
	}
	return s.choose(known.move, threatened, depth, alpha, beta)
}

// choose searches the moves, the likeliest first. It calls the position lost only once it has
// tried every move that might save it. That is worth the work only if alpha is itself a loss.
func (s *searcher) choose(hint cell, threatened bool, depth int, alpha, beta score) score {
	first := len(s.moves)
	result := entry{score: -s.winAfter(4), move: hint, depth: int16(max(depth, 0)), bound: atMost}
	queue, skipped := moveQueue{hint: hint, threatened: threatened}, false
	failed := make([]cell, 0, 8)
	for rank := 0; alpha < beta; rank++ {
		lost := result.score <= -won
		proving := lost && alpha < -maxEstimate
		c, gap, ok := queue.next(s, proving)
		if !ok {
			skipped = skipped || !queue.complete()
			break
		}
		isFour := s.has(c, s.turn, makesFour)
		defends := threatened && !isFour
		if isFour && depth < leastDepthForFours || rank > 0 && !defends && !proving && unlikely(rank, gap, depth, lost) {
			skipped, result.score = true, max(result.score, -maxEstimate)
			if threatened {
				continue
			}
			break
		}
		got := s.try(c, depth-cost(isFour, defends), reduction(rank, gap), rank == 0, alpha, beta)
		if s.Stopped {
			break
		}
		result.score = max(result.score, got)
		if got > alpha {
			alpha, result.move, result.bound = got, c, exactly
		} else if len(failed) < cap(failed) {
			failed = append(failed, c)
		}
	}
	s.moves = s.moves[:first]
	switch {
	case s.Stopped:
		return 0
	case skipped:
		result.score = max(result.score, -maxEstimate)
	}
	if result.score >= beta {
		result.bound = atLeast
		s.learned.cutoff(&s.board, result.move, failed, depth)
	}
	s.table.store(s.hash, result)
	return result.score
}

// try scores a move for the side that makes it. It expects any but the first to be worse
// than alpha, and checks that cheaply.
func (s *searcher) try(c cell, depth, reduction int, isFirst bool, alpha, beta score) (got score) {
	allowed := s.Spend()
	if !allowed {
		return 0
	}
	s.play(c)
	if !isFirst {
		got = -s.search(depth-reduction, -alpha-1, -alpha)
		if got > alpha && reduction > 0 && depth > 0 {
			got = -s.search(depth, -alpha-1, -alpha)
		}
	}
	if isFirst || got > alpha && got < beta {
		got = -s.search(depth, -beta, -alpha)
	}
	s.undo()
	return got
}

package gomoku

import (
	"math/bits"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
)

// ply is the depth that an ordinary move costs. Unlikely moves cost more, and forced ones less.
const ply = 8

var Tune = [20]int{0: 2, 1: 2, 2: 1, 3: 300, 4: 170, 5: 4, 6: 4, 7: 6, 8: 6, 9: 800, 10: 160, 11: 2, 12: 8, 13: -500, 14: 2, 15: 1300, 16: 100, 17: 12, 18: 2, 19: 10}

// searcher is the state of one thread.
type searcher struct {
	board
	limit.Budget
	table table

	moves       []move // the lists of the positions on the way to this one
	killers     [maxCells / 2]cell
	winningMove cell // the first of the last win that threats were found to force
}

// search returns the score of the position if that lies between alpha and beta, and
// otherwise a bound on it.
func (s *searcher) search(depth int, alpha, beta score) score {
	if value, over := s.decided(); over {
		return value
	}
	them := s.turn.other()
	if s.count(them, fives) > 0 {
		return s.after(s.block(), depth, alpha, beta)
	}
	if most := s.winAfter(5); most <= alpha {
		return most
	}
	if least := -s.winAfter(4); least >= beta {
		return least
	}

	known := s.table.find(s.hash)
	if known.settles(max(depth, 0), alpha, beta) {
		return known.score
	}
	threatened := s.count(them, openFours) > 0
	var estimate score
	if !threatened {
		estimate = known.refine(s.estimate())
		if depth <= 0 && estimate >= beta || beta > -maxEstimate && beta-alpha == 1 && estimate-futility(depth) >= beta {
			return estimate
		}
	}
	if known.bound == 0 {
		win, found := s.winByFours()
		if !found && !threatened && depth <= 0 && Tune[2] > 0 && estimate > score(Tune[13]) {
			win, found = s.winByThrees(Tune[2], noCell)
		}
		if found {
			s.table.store(s.hash, entry{win, s.winningMove, 0, atLeast})
			if win >= beta || depth <= 0 {
				return win
			}
			known.move = s.winningMove
		}
	}
	if !threatened && depth <= 0 {
		if known.bound == 0 && !s.Stopped {
			s.table.store(s.hash, entry{estimate, noCell, 0, exactly})
		}
		return estimate
	}
	if !threatened && beta-alpha == 1 && alpha < maxEstimate && estimate+score(Tune[15]*(depth+ply)/(2*ply)) <= alpha {
		return estimate
	}
	if known.move == noCell && depth >= 4*ply {
		depth -= Tune[12]
	}
	return s.choose(known.move, threatened, depth, alpha, beta)
}

// after returns the score of a move for the side that makes it.
func (s *searcher) after(c cell, depth int, alpha, beta score) score {
	if !s.Spend() {
		return 0
	}
	s.play(c)
	got := -s.search(depth, -beta, -alpha)
	s.undo()
	return got
}

// choose searches the moves, the likeliest first. It calls the position lost only once it has
// tried every move that might save it.
func (s *searcher) choose(hint cell, threatened bool, depth int, alpha, beta score) score {
	first := len(s.moves)
	result := entry{score: -s.winAfter(4), move: hint, depth: int16(max(depth, 0)), bound: atMost}
	queue := moveQueue{hint: hint, threatened: threatened}
	for rank := 0; alpha < beta; rank++ {
		c, gap, ok := queue.next(s, result.score <= -won && alpha < -maxEstimate)
		if !ok {
			if !queue.complete() {
				result.score = max(result.score, -maxEstimate)
			}
			break
		}
		isFour := s.has(c, s.turn, makesFour)
		if lost := result.score <= -won; rank > 0 && unlikely(rank, gap, depth, threatened && !isFour, lost) && (!lost || alpha >= -maxEstimate) {
			result.score = max(result.score, -maxEstimate)
			if threatened {
				continue
			}
			break
		}
		if isFour && depth < -Tune[14]*ply {
			result.score = max(result.score, -maxEstimate)
			continue
		}
		cost := ply
		if threatened && !isFour {
			cost = Tune[8]
		} else if isFour {
			cost = Tune[17]
		} else if s.pattern(c, s.turn).atLeast(openThree) > 0 {
			cost = Tune[19]
		}
		got := s.try(c, rank, depth-cost, reduction(rank, gap, depth), alpha, beta)
		if s.Stopped {
			break
		}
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
		s.killers[s.free] = result.move
	}
	s.table.store(s.hash, result)
	return result.score
}

// try scores a move. After the first it expects one to be worse, and checks that cheaply.
func (s *searcher) try(c cell, rank, depth, reduction int, alpha, beta score) (got score) {
	if !s.Spend() {
		return 0
	}
	s.play(c)
	if rank > 0 {
		got = -s.search(depth-reduction, -alpha-1, -alpha)
		if got > alpha && reduction > 0 && depth > 0 {
			got = -s.search(depth, -alpha-1, -alpha)
		}
	}
	if rank == 0 || got > alpha && got < beta {
		got = -s.search(depth, -beta, -alpha)
	}
	s.undo()
	return got
}

// futility is the lead that the side to move is taken to keep through a search of that depth.
func futility(depth int) score {
	return score(Tune[3] + Tune[4]*depth/ply)
}

// unlikely reports whether a move is not worth a try. Its gap is how far its priority is
// below the highest.
func unlikely(rank, gap, depth int, defends, lost bool) bool {
	if defends {
		return false
	}
	depth = max(depth, 0)
	most, widest := Tune[5]+Tune[6]*depth/ply, Tune[9]+Tune[10]*depth/ply
	if lost {
		most, widest = 2*most+4, 2*widest
	}
	return rank >= most || gap > widest
}

// reduction is how much less deep a first look at a later move goes.
func reduction(rank, gap, depth int) int {
	return (gap*Tune[7]/PriorityUnit + Tune[11]*bits.Len(uint(rank))) * (4*bits.Len(uint(max(depth, 0)/ply))*Tune[18] + 12*(12-Tune[18])) / 144
}

// moveQueue hands out the moves of a position, the likeliest first. It lists them only
// once the hint has been tried, since the hint often causes a cutoff.
type moveQueue struct {
	hint       cell
	threatened bool
	stage      stage
	moves      []move
	highest    int
}

type stage uint8

const (
	atStart stage = iota
	afterHint
	nearMoves // the defences to a threat, or else the cells that add to a line of either side
	farMoves
)

// complete reports whether an empty queue has handed out every move that might not lose.
func (q *moveQueue) complete() bool {
	return q.threatened || q.stage == farMoves
}

// next returns a move and the gap in its priority. It goes on to the far moves only if asked to.
func (q *moveQueue) next(s *searcher, far bool) (c cell, gap int, ok bool) {
	if q.stage == atStart {
		q.stage = afterHint
		if s.isFree(q.hint) {
			return q.hint, 0, true
		}
	}
	for {
		for len(q.moves) > 0 {
			bringBest(q.moves)
			m := q.moves[0]
			q.moves, q.highest = q.moves[1:], max(q.highest, m.priority())
			if m.cell() != q.hint {
				return m.cell(), q.highest - m.priority(), true
			}
		}
		first := len(s.moves)
		const near = addsToLine | addsToLine<<4
		switch {
		case q.stage == afterHint && q.threatened:
			s.moves, q.highest = s.appendDefences(s.moves), -1<<15
		case q.stage == afterHint:
			s.moves, q.highest = s.appendFlagged(s.moves, near), -1<<15
			far = far || len(s.moves) == first
		case far && !q.complete():
			s.moves = s.appendFree(s.moves)
			kept := slices.DeleteFunc(s.moves[first:], func(m move) bool { return s.flags[m.cell()]&near != 0 })
			s.moves = s.moves[:first+len(kept)]
		default:
			return 0, 0, false
		}
		q.stage++
		q.moves = s.moves[first:]
		s.rate(q.moves)
		for i, m := range q.moves {
			if m.cell() == s.killers[s.free] {
				q.moves[i] += move(Tune[16]) << 16
			}
		}
	}
}

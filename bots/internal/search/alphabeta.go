package search

import (
	"math"
	"math/bits"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
	"github.com/tictactoe/tictactoe/internal/bitboard"
)

// exhaustive is the depth of a search that goes to the end of every line.
const exhaustive = math.MaxUint8

// searcher is the state of one call of Best. Its search allocates nothing.
type searcher struct {
	*board
	limit.Budget
	table table
}

// play sets next to the position after a move, unless the budget is spent. The
// caller must check Stopped before it uses next.
func (s *searcher) play(next, p *position, c bitboard.Cell) {
	allowed := s.Spend()
	if !allowed {
		return
	}
	if next != p {
		*next = *p
	}
	s.mark(next, c)
}

// search returns the score of p if that lies between alpha and beta, and otherwise
// a bound on it. It handles forced positions itself, and calls choose for the rest.
func (s *searcher) search(p *position, depth int, alpha, beta score) score {
	me, them := p.turn, p.turn.other()
	switch danger := p.wins[them]; {
	case !p.wins[me].Empty():
		return p.winAfter(1)
	case p.free == 0:
		return 0
	case danger.Count() > 1:
		return -p.winAfter(2)
	case !danger.Empty():
		return s.block(p, depth, alpha, beta)
	}

	mine := s.attackOf(p, me)
	if !mine.forks.Empty() {
		return p.winAfter(3)
	}
	least, most := s.bounds(p, depth)
	switch {
	case most <= alpha || most == least:
		return most
	case least >= beta:
		return least
	case depth <= 0:
		return s.horizon(p, mine.threats, beta)
	}

	moves := s.freeCells(p)
	if theirs := s.attackOf(p, them); !theirs.forks.Empty() {
		moves = theirs.defences.Or(mine.threats)
		if moves.Empty() {
			return -p.winAfter(4)
		}
	}
	return s.choose(p, moves, depth, max(alpha, least), min(beta, most))
}

// block makes the only move, which costs no depth.
func (s *searcher) block(p *position, depth int, alpha, beta score) score {
	var next position
	s.play(&next, p, p.wins[p.turn.other()].First())
	if s.Stopped {
		return 0
	}
	return -s.search(&next, depth, -beta, -alpha)
}

// bounds returns the range of the score when the side to move has no fork.
func (s *searcher) bounds(p *position, depth int) (least, most score) {
	least, most = -infinity, p.winAfter(5)
	if depth == exhaustive {
		if s.potential(p, p.turn) < wholeLine {
			most = 0
		}
		if s.potential(p, p.turn.other()) < wholeLine {
			least = 0
		}
	}
	return least, most
}

// horizon scores a position at the end of the depth.
func (s *searcher) horizon(p *position, threats bitboard.Set, beta score) score {
	estimate := p.estimate()
	if estimate < beta && !threats.Empty() {
		if win, found := s.forcedWin(p, threats, maxThreats); found {
			return win
		}
	}
	return estimate
}

// choose searches the given moves. Any other must be known to be no better.
func (s *searcher) choose(p *position, moves bitboard.Set, depth int, alpha, beta score) score {
	known := s.table.find(p, depth)
	if known.settles(depth, alpha, beta) {
		return known.score
	}

	var next position
	queue := moveQueue{hint: known.move, unscored: moves}
	result := entry{score: -infinity, move: known.move, depth: uint8(depth), bound: atMost}
	for rank := 0; alpha < beta; rank++ {
		if rank >= breadth(depth) && result.score > -won {
			break // but a loss counts only when every move has been tried
		}
		c, ok := queue.next(s.board, p)
		if !ok {
			break
		}
		s.play(&next, p, c)
		if s.Stopped {
			break
		}
		got := s.try(&next, rank, depth, alpha, beta)
		result.score = max(result.score, got)
		if got > alpha {
			alpha, result.move, result.bound = got, c, exactly
		}
	}
	switch {
	case s.Stopped:
		return 0
	case result.score == -infinity: // no line is open, so no move was worth making
		return 0
	case result.score >= beta:
		result.bound = atLeast
	}
	s.table.store(p, result)
	return result.score
}

// try scores the move that led to next, the one of that rank in a search to that
// depth. After the first it expects a move to be worse, and checks that cheaply.
func (s *searcher) try(next *position, rank, depth int, alpha, beta score) score {
	reduced := depth
	if depth != exhaustive {
		depth--
		reduced = max(depth-reduction(rank, depth), 0)
	}
	if rank == 0 {
		return -s.search(next, depth, -beta, -alpha)
	}
	got := -s.search(next, reduced, -alpha-1, -alpha)
	if got > alpha && reduced < depth {
		got = -s.search(next, depth, -alpha-1, -alpha)
	}
	if got > alpha && got < beta {
		got = -s.search(next, depth, -beta, -alpha)
	}
	return got
}

// breadth is how many moves are worth a try at a depth.
func breadth(depth int) int {
	return 4 + depth
}

// reduction is how much less deep a first look at a later move goes.
func reduction(rank, depth int) int {
	return bits.Len(uint(rank/2)) * bits.Len(uint(depth)) / 3
}

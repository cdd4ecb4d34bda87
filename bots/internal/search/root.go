package search

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
)

const (
	// solvableCells is how many cells may still matter for a proof to be worth a try.
	solvableCells = 32

	// refinementNodes is the least number of nodes for refining a decision: for finding
	// a shorter win, a longer loss, a trap, or the value of an only move.
	refinementNodes = 50_000
)

// candidate is a move at the root.
type candidate struct {
	cell bitboard.Cell
	most score // it is proved to score no more: a loss, or else infinity
}

// root is the position that was asked about, and what is known of its moves.
type root struct {
	*searcher
	position
	candidates []candidate // the best first
	least      score       // the first is proved to score no less: a win, or else -infinity
	outcome    Value
	depth      int
	score      score // of the last round that was completed, or of a win
}

func newRoot(s *searcher, request Request) *root {
	r := &root{searcher: s, position: s.positionOf(request.Game), least: -infinity}
	var moves bitboard.Set
	for _, c := range request.Allowed {
		if s.Contains(c) {
			moves = moves.With(grid.At(c))
		}
	}
	if free := s.freeCells(&r.position); moves.Meets(free) {
		moves = moves.And(free)
	} else {
		moves = free
	}
	if wins := r.wins[r.turn]; moves.Meets(wins) {
		moves, r.outcome, r.depth, r.score = moves.And(wins), Win, 1, r.winAfter(1)
	} else if blocks := r.wins[r.turn.other()]; moves.Meets(blocks) {
		moves = moves.And(blocks)
	}

	r.candidates = make([]candidate, 0, moves.Count())
	for c := range moves.All() {
		r.candidates = append(r.candidates, candidate{c, infinity})
	}
	rand.New(rand.NewPCG(request.Seed, r.hash)).Shuffle(len(r.candidates), func(i, j int) {
		r.candidates[i], r.candidates[j] = r.candidates[j], r.candidates[i]
	})
	slices.SortStableFunc(r.candidates, func(a, b candidate) int {
		return cmp.Compare(s.priority(&r.position, b.cell), s.priority(&r.position, a.cell))
	})
	return r
}

// choice returns the best move so far, passing over those that are proved to lose.
func (r *root) choice() bitboard.Cell {
	return slices.MaxFunc(r.candidates, func(a, b candidate) int { return cmp.Compare(a.most, b.most) }).cell
}

// deepen searches ever deeper. If the position may be solvable, each round is
// followed by an exhaustive search with as many nodes as the round took. It ends at
// maxDepth, if that is above zero.
func (r *root) deepen(maxDepth int) {
	solvable := r.solvable()
	for depth := 1; depth <= r.free; depth++ {
		before := r.Nodes
		r.round(depth)
		if r.Stopped || depth == maxDepth {
			return
		}
		if r.outcome != Unknown || r.unrefuted() == 1 {
			r.LimitTo(refinementNodes + r.Nodes/2)
			solvable = true
		}
		if !solvable || maxDepth > 0 && maxDepth < r.free {
			continue
		}
		solved := false
		r.WithLimit(r.Nodes-before, func() { solved = r.round(exhaustive) })
		if solved {
			r.LimitTo(refinementNodes + r.Nodes)
			r.setTrap()
			return
		}
	}
	r.solve()
}

func (r *root) solve() {
	solved := r.round(exhaustive)
	if solved {
		r.setTrap()
	}
}

// solvable reports whether few cells still matter, or few lines are still open.
func (r *root) solvable() bool {
	live := 0
	for c := range r.freeCells(&r.position).All() {
		if r.priority(&r.position, c) > 0 {
			live++
		}
	}
	return live <= solvableCells || max(r.potential(&r.position, 0), r.potential(&r.position, 1)) < 2*wholeLine
}

// unrefuted counts the moves that are not proved to lose.
func (r *root) unrefuted() (count int) {
	for _, c := range r.candidates {
		if c.most > -won {
			count++
		}
	}
	return count
}

// round searches every candidate to a depth, and reports whether it got through
// them all. What it learns before it is stopped is kept.
func (r *root) round(depth int) bool {
	var next position
	best := r.least
	for rank := range r.candidates {
		c := &r.candidates[rank]
		if c.most <= best {
			continue
		}
		r.play(&next, &r.position, c.cell)
		if r.Stopped {
			return false
		}
		got := min(r.try(&next, rank, depth, best, infinity), c.most)
		if r.Stopped {
			return false
		}
		if got <= -won {
			c.most = got
		}
		if got > best {
			best = got
			r.prefer(rank)
		}
		if best >= won {
			r.least, r.score, r.outcome = best, best, Win
		}
	}
	switch {
	case best <= -won:
		r.outcome = Loss
	case best == 0 && depth == exhaustive:
		r.outcome = Tie
	}
	r.depth, r.score = min(depth, r.free), best
	return true
}

// prefer moves a candidate to the front.
func (r *root) prefer(rank int) {
	c := r.candidates[rank]
	copy(r.candidates[1:], r.candidates[:rank])
	r.candidates[0] = c
}

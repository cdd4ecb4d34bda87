package gomoku

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

const (
	// refinementNodes is the least number of nodes for refining a decision: for finding
	// a shorter win, a longer loss, or the value of an only move.
	refinementNodes = 5000

	// maxDepth is deeper than any budget reaches while there is a choice to make.
	maxDepth = 64

	// aspiration is how far from the last score a round first looks.
	aspiration score = 200
)

// candidate is a move at the root.
type candidate struct {
	cell cell
	gap  int   // in its priority
	most score // it is proved to score no more: a loss, or else infinity
}

// root is the position that was asked about, and what is known of its moves.
type root struct {
	searcher
	candidates []candidate // the best first
	depth      int         // of the last round that was completed
	score      score       // of that round, or of a win
	tied       bool        // by proof
}

// listCandidates orders the moves by priority, and equal ones by a seed.
func (r *root) listCandidates(seed uint64) {
	me := r.turn
	var moves []move
	switch {
	case r.count(me, fives) > 0:
		moves, r.depth, r.score = r.appendFives(nil, me), 1, r.winAfter(1)
	case r.count(me, openFours) > 0 && r.count(me.other(), fives) == 0:
		moves, r.depth, r.score = r.appendFlagged(nil, me.own(makesOpenFour)), 1, r.winAfter(3)
	case r.free == r.width*r.height: // a search sees too little to tell the first moves apart
		moves = slices.DeleteFunc(r.appendFree(nil), func(m move) bool { return r.offCentre(m.cell()) > 0 })
	default:
		moves = r.appendCandidates(nil)
	}
	if len(moves) == 0 { // every move loses, so it blocks one of the threats
		moves = r.appendFlagged(nil, me.other().own(makesOpenFour))
	}
	r.rate(moves)
	rand.New(rand.NewPCG(seed, r.hash)).Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	slices.SortStableFunc(moves, func(a, b move) int {
		return cmp.Or(cmp.Compare(b.priority(), a.priority()), cmp.Compare(r.offCentre(a.cell()), r.offCentre(b.cell())))
	})
	r.candidates = make([]candidate, len(moves))
	for i, m := range moves {
		r.candidates[i] = candidate{m.cell(), moves[0].priority() - m.priority(), infinity}
	}
}

// offCentre grows with a cell's distance from the middle of the board. It is 0 within one step.
func (b *board) offCentre(c cell) int {
	dx, dy := 2*c.coords().X+1-b.width, 2*c.coords().Y+1-b.height
	return max(dx, -dx, dy, -dy) / 3
}

// choice returns the best move so far, passing over those that are proved to lose.
func (r *root) choice() cell {
	return slices.MaxFunc(r.candidates, func(a, b candidate) int { return cmp.Compare(a.most, b.most) }).cell
}

func (r *root) proved() bool {
	return r.tied || r.score >= won || r.score <= -won
}

// deepen searches ever deeper, from one depth to another. If the position may be solvable, each
// round is followed by an exhaustive search with as many nodes as all have taken.
func (r *root) deepen(from, to int) {
	for depth := from; depth <= to && !r.Stopped && !r.tied; depth++ {
		r.aspire(depth)
		if r.proved() || r.unrefuted() == 1 {
			r.LimitTo(refinementNodes + r.Nodes/2)
		}
		if r.proved() && depth >= r.distance() {
			return
		}
		if !r.proved() && r.solvable() && to == maxDepth {
			r.WithLimit(r.Nodes, r.solve)
		}
	}
}

// aspire searches to a depth in a narrow window, and widens that until the score is inside.
func (r *root) aspire(depth int) {
	alpha, beta := -infinity, infinity
	switch {
	case r.score >= won:
		alpha = r.score
	case depth > 3 && r.score > -won:
		alpha, beta = r.score-aspiration, r.score+aspiration
	}
	for margin := 2 * aspiration; ; margin = min(3*margin, infinity) {
		got := r.round(depth*ply, alpha, beta)
		switch {
		case r.Stopped:
			return
		case r.score >= won:
			r.depth = depth
			return
		case got <= alpha:
			alpha = got - margin
		case got >= beta:
			beta = got + margin
		default:
			r.depth, r.score = depth, got
			return
		}
		if alpha < -maxEstimate {
			alpha = -infinity
		}
		if beta > maxEstimate {
			beta = infinity
		}
	}
}

// round searches the candidates to a depth. What it learns before it is stopped is kept.
func (r *root) round(depth int, alpha, beta score) score {
	best, rank := -infinity, 0
	for i := 0; i < len(r.candidates) && alpha < beta; i++ {
		c := &r.candidates[i]
		if c.most <= alpha {
			best = max(best, c.most)
			continue
		}
		if best > -won && unlikely(rank, c.gap, depth+2*ply, false) {
			continue
		}
		got := min(r.try(c.cell, depth-ply, reduction(rank, c.gap)*2/3, rank == 0, alpha, beta), c.most)
		if r.Stopped {
			break
		}
		if got <= -won {
			c.most = got
		} else {
			rank++
		}
		best = max(best, got)
		if got > alpha {
			alpha = got
			r.prefer(i)
			if got >= won {
				r.score = got
			}
		}
	}
	return best
}

// solve tries to prove the value. Of the moves that tie, it keeps the one that looked best.
func (r *root) solve() {
	best, at := -infinity, 0
	for i, c := range r.candidates {
		r.play(c.cell)
		got := -r.exhaust(-1, -max(best, -1))
		r.undo()
		if r.Stopped {
			return
		}
		if got > best {
			best, at = got, i
		}
		if best > 0 {
			break
		}
	}
	r.prefer(at)
	r.score, r.tied = best, best == 0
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

// prefer moves a candidate to the front. It is never again passed over for its priority.
func (r *root) prefer(rank int) {
	c := r.candidates[rank]
	copy(r.candidates[1:], r.candidates[:rank])
	r.candidates[0] = candidate{c.cell, 0, c.most}
}

// distance returns the moves within which a game that is proved won or lost ends, and otherwise 0.
func (r *root) distance() int {
	if r.tied || !r.proved() {
		return 0
	}
	return r.free - int(max(r.score, -r.score)-won)
}

// variation follows the chosen move for as long as the replies are forced or in the table.
func (r *root) variation() (line []cell) {
	const longest = 16
	played := 0
	for c := r.choice(); len(line) < longest && r.isFree(c); c = r.expected() {
		line = append(line, c)
		if r.is(c, r.turn, fives) {
			break
		}
		r.play(c)
		played++
	}
	for range played {
		r.undo()
	}
	return line
}

// expected returns noCell if no move is known.
func (s *searcher) expected() cell {
	urgent := s.appendFives(s.appendFives(nil, s.turn), s.turn.other())
	if urgent = s.appendFlagged(urgent, s.turn.own(makesOpenFour)); len(urgent) > 0 {
		return urgent[0].cell()
	}
	return s.table.find(s.hash).move
}

package search

// setTrap prefers, of the moves that keep a proved tie, the one after which the
// other side is likeliest to go wrong.
func (r *root) setTrap() {
	if r.outcome != Tie || r.unrefuted() == 1 {
		return
	}
	var next position
	best := 0
	for rank, c := range r.candidates {
		r.play(&next, &r.position, c.cell)
		if r.Stopped {
			return
		}
		if r.canWin(&next) {
			continue
		}
		if risk := r.risk(&next); risk > best && !r.Stopped {
			best = risk
			r.prefer(rank)
		}
	}
}

// risk rates the chances that the side to move throws a tie away. Hardly anybody
// overlooks a win in one, so the need to block counts for less than one losing move.
func (s *searcher) risk(p *position) (risk int) {
	const ofBlock, ofLosingMove = 1, 2
	if !p.wins[p.turn.other()].Empty() {
		return ofBlock
	}
	var next position
	for c := range s.freeCells(p).All() {
		s.play(&next, p, c)
		if !s.Stopped && s.canWin(&next) {
			risk += ofLosingMove
		}
	}
	return risk
}

func (s *searcher) canWin(p *position) bool {
	return s.search(p, exhaustive, 0, 1) > 0
}

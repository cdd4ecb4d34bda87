package search

import (
	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// Variation is the moves that a search expects, from its own.
type Variation struct {
	cells  [16]bitboard.Cell
	length int
}

// Cells returns the moves in order.
func (v Variation) Cells() (cells []rules.Cell) {
	for _, c := range v.cells[:v.length] {
		cells = append(cells, grid.Coords(c))
	}
	return cells
}

// variation follows the chosen move for as long as the replies are forced or in the table.
func (r *root) variation() (v Variation) {
	p := r.position
	for c := r.choice(); v.length < len(v.cells) && r.freeCells(&p).Has(c); c = r.expected(&p) {
		v.cells[v.length] = c
		v.length++
		if p.wins[p.turn].Has(c) {
			break
		}
		r.mark(&p, c)
	}
	return v
}

// expected returns noCell if no move is known.
func (s *searcher) expected(p *position) bitboard.Cell {
	for _, urgent := range [...]bitboard.Set{p.wins[p.turn], p.wins[p.turn.other()], s.attackOf(p, p.turn).forks} {
		if !urgent.Empty() {
			return urgent.First()
		}
	}
	if known := s.table.find(p, exhaustive); known.move != noCell {
		return known.move
	}
	return s.table.find(p, 0).move
}

// distance returns the moves to the end of a game that is proved won or lost, and otherwise 0.
func (r *root) distance() int {
	if r.outcome != Win && r.outcome != Loss {
		return 0
	}
	return r.free - int(max(r.score, -r.score)-won)
}

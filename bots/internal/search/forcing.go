package search

import "github.com/tictactoe/tictactoe/internal/bitboard"

// maxThreats bounds a forcing sequence beyond the depth of the search.
const maxThreats = 10

// attack is what a side could do with its next move.
type attack struct {
	threats  bitboard.Set // leave it one short of a line
	forks    bitboard.Set // do so with two different cells to finish on
	defences bitboard.Set // taken by the other side first, each stops every fork
}

func (b *board) attackOf(p *position, s side) attack {
	a := attack{defences: b.Cells}
	var shared bitboard.Set
	for l := range p.twoShort[s].all() {
		pair := b.Lines[l].Minus(p.marks[s])
		shared = shared.Or(a.threats.And(pair))
		a.threats = a.threats.Or(pair)
	}
	for c := range shared.All() {
		needed := b.twoShortCells(p, s, c)
		switch finishes := needed.Count() - 1; {
		case finishes < 2: // overlapping lines that lack the same pair
			continue
		case finishes > 2:
			needed = bitboard.Only(c)
		}
		a.forks, a.defences = a.forks.With(c), a.defences.And(needed)
	}
	return a
}

// twoShortCells returns the free cells of a side's lines through c that lack two marks.
func (b *board) twoShortCells(p *position, s side, c bitboard.Cell) (cells bitboard.Set) {
	for l := range p.twoShort[s].all() {
		if b.Lines[l].Has(c) {
			cells = cells.Or(b.Lines[l])
		}
	}
	return cells.Minus(p.marks[s])
}

// forcedWin looks for a win by at most so many threats in a row, starting with
// one of first. To stay cheap, it follows a threat only with one that builds on it.
// Neither side may have a win in one, unless first is just the block.
func (s *searcher) forcedWin(p *position, first bitboard.Set, threats int) (score, bool) {
	me, them := p.turn, p.turn.other()
	var next position
	for c := range first.All() {
		s.play(&next, p, c)
		s.play(&next, &next, next.wins[me].First())
		if s.Stopped {
			break
		}
		a, follow := s.attackOf(&next, me), s.twoShortCells(&next, me, c)
		switch danger := next.wins[them]; danger.Count() {
		case 0:
		case 1:
			a.forks, follow = a.forks.And(danger), a.threats.And(danger)
		default:
			continue
		}
		if !a.forks.Empty() {
			return next.winAfter(3), true
		}
		if threats > 1 && !follow.Empty() {
			if win, found := s.forcedWin(&next, follow, threats-1); found {
				return win, true
			}
		}
	}
	return 0, false
}

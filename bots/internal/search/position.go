package search

import (
	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// side is 0 for X and 1 for O.
type side uint8

func (s side) other() side { return s ^ 1 }

func sideOf(m rules.Mark) side { return side(m - rules.X) }

// position is an unfinished or tied game, with what the search keeps up to date
// about it. A move is made on a copy, so that none is ever taken back.
type position struct {
	marks    [2]bitboard.Set
	wins     [2]bitboard.Set // where a side would complete a line
	twoShort [2]lineSet      // open lines that lack two marks
	worth    [2]score        // of a side's open lines
	hash     uint64
	free     int
	turn     side
	tallies  [maxLines]tally
}

func (b *board) positionOf(game rules.Game) position {
	blank := score(len(b.Lines)) * worthByMissing[b.LineLength]
	p := position{worth: [2]score{blank, blank}, free: b.Cells.Count()}
	for c := range b.Cells.All() {
		if mark := game.At(grid.Coords(c)); mark != rules.Empty {
			p.turn = sideOf(mark)
			b.mark(&p, c)
		}
	}
	p.turn = sideOf(game.Turn())
	return p
}

// mark makes a move that does not win.
func (b *board) mark(p *position, c bitboard.Cell) {
	me, them := p.turn&1, p.turn.other()&1
	p.marks[me] = p.marks[me].With(c)
	p.wins[them] = p.wins[them].Without(c)
	p.twoShort[me].remove(&b.crossing[c])
	p.twoShort[them].remove(&b.crossing[c])
	p.hash ^= b.keys[me][c]
	p.free--
	p.turn = them

	w, one := &b.weights[me], tallyOf(me, 1)
	twoShort, oneShort := tallyOf(me, b.LineLength-2), tallyOf(me, b.LineLength-1)
	var gain, harm score
	for _, l := range b.through[c] {
		t := p.tallies[l]
		gain += w.gain[t]
		harm += w.harm[t]
		t += one
		p.tallies[l] = t
		switch t {
		case twoShort:
			p.twoShort[me].add(l)
		case oneShort:
			p.wins[me] = p.wins[me].Or(b.Lines[l].Minus(p.marks[me]))
		}
	}
	p.worth[me] += gain
	p.worth[them] -= harm
}

func (b *board) freeCells(p *position) bitboard.Set {
	return b.Cells.Minus(p.marks[0].Or(p.marks[1]))
}

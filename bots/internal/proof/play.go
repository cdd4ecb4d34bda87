package proof

import (
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// Player plays one variant from a proof. It goes by the position alone, so it
// needs no history and takes up a game wherever the proof applies.
type Player struct {
	*Proof
	Board      *grid.Board     // of the variant that is played
	Placements []*grid.Mapping // of that board on the proof's
}

// Player returns the proof's player for a variant that it serves.
func (p *Proof) Player(v rules.Variant) *Player {
	return &Player{Proof: p, Board: grid.Of(v), Placements: grid.Placements(v, p.Variant)}
}

// WinningMove returns X's move from a Book, as [Book.Move] does. Where symmetry
// makes several moves alike, each value of variety picks one.
func (pl *Player) WinningMove(p grid.Position, variety int) (move bitboard.Cell, found, sure bool) {
	book, err := pl.Book()
	if err != nil {
		return 0, false, false
	}
	first := variety % len(pl.Placements)
	canonical, placement := grid.Canonical(p, slices.Concat(pl.Placements[first:], pl.Placements[:first]))
	move, found, sure = book.Move(grid.Of(pl.Variant), canonical)
	return placement.Back(move), found, sure
}

// SafeMoves returns the moves after which a Defence is known to hold. There is
// always one for a side that has only played such moves.
func (pl *Player) SafeMoves(p grid.Position) (safe bitboard.Set) {
	defence, err := pl.Defence()
	if err != nil {
		return safe
	}
	free := pl.Board.Free(p)
	for _, placement := range pl.Placements {
		w := walk{defence: defence, Position: placement.Position(p), seen: map[int32]bool{}}
		w.free = placement.Cells(free)
		w.Mine = w.Mine.Or(grid.Of(pl.Variant).Cells.Minus(placement.Image)) // nobody can attack there
		for _, line := range pl.Board.Lines {
			if !line.Meets(p.Mine) {
				w.open = append(w.open, placement.Cells(line))
			}
		}
		w.visit(int32(len(defence.Plans) - 1))
		if w.safe == w.free {
			return free
		}
		for c := range w.safe.All() {
			safe = safe.With(placement.Back(c))
		}
	}
	return safe
}

// walk visits the plans that the defender's marks lead to, on the proof's board.
type walk struct {
	grid.Position
	defence *Defence
	free    bitboard.Set
	open    []bitboard.Set // the real lines that the defender has not blocked
	seen    map[int32]bool
	safe    bitboard.Set
}

func (w *walk) visit(index int32) {
	if index == Won || w.seen[index] || w.safe == w.free {
		return
	}
	w.seen[index] = true
	plan := &w.defence.Plans[index]
	if len(plan.Options) == 0 {
		w.safe = w.safe.Or(w.pairingMoves(plan.Pairs))
		return
	}
	for _, option := range plan.Options {
		holds, played := !w.defence.ZoneOf(option).Meets(w.Theirs), w.Mine.Has(option.Reply)
		switch {
		case holds && played:
			w.safe = w.free
		case holds:
			w.safe = w.safe.With(option.Reply)
		case played:
			w.visit(option.Next)
		}
	}
}

// pairingMoves returns the moves after which every open line has a free pair in it.
// If each has one already, that is any move: one on a pair blocks its lines.
func (w *walk) pairingMoves(pairs [][2]bitboard.Cell) bitboard.Set {
	intact := make([]bitboard.Set, 0, bitboard.MaxCells/2)
	for _, pair := range pairs {
		if w.free.Has(pair[0]) && w.free.Has(pair[1]) {
			intact = append(intact, bitboard.Only(pair[0]).With(pair[1]))
		}
	}
	moves := w.free
	for _, line := range w.open {
		if !slices.ContainsFunc(intact, func(pair bitboard.Set) bool { return pair.Minus(line).Empty() }) {
			moves = moves.And(line)
			if moves.Empty() {
				break
			}
		}
	}
	return moves
}

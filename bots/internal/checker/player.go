package checker

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// auditedMoves is about the depth of the deepest plan.
const auditedMoves = 10

// auditPlayer checks the player against the verified claims. In a seeded
// game on each side, it must always have a safe move, and each that it calls safe
// must meet a claim.
func (c *defenceChecker) auditPlayer(d *proof.Defence, player *proof.Player, v rules.Variant) error {
	random, lines := rand.New(rand.NewPCG(uint64(v.Width), uint64(v.Height))), linesOf(v)
	pick := func(cells bitboard.Set) bitboard.Cell { return slices.Collect(cells.All())[random.IntN(cells.Count())] }
	for _, side := range []rules.Mark{rules.X, rules.O} {
		game, err := rules.New(v)
		for ply := 0; err == nil && ply < 2*auditedMoves && game.Status() == rules.Play; ply++ {
			p := grid.PositionOf(game)
			moves := cellsOf(v).Minus(p.Mine.Or(p.Theirs))
			if game.Turn() == side {
				free := moves
				moves = player.SafeMoves(p)
				if moves.Empty() || !within(moves, free) || !c.justifies(d, player, lines, p, moves) {
					return fmt.Errorf("the player's moves at %q are not those of the proof", game.Rows())
				}
			}
			game, err = game.Play(grid.Coords(pick(moves)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// justifies reports whether each of the moves wins or meets some claim, with the
// board placed in some way. lines are those of the variant that is played.
func (c *defenceChecker) justifies(d *proof.Defence, player *proof.Player, lines []bitboard.Set, p grid.Position, moves bitboard.Set) bool {
	moves = moves.Minus(winsOn(lines, p))
	for _, placement := range player.Placements {
		placed, left := placement.Position(p), placement.Cells(moves)
		placed.Mine = placed.Mine.Or(c.cells.Minus(placement.Image))
		var hit lineSet
		for cell := range placed.Mine.All() {
			hit = hit.or(c.through[cell])
		}
		var open []bitboard.Set
		for _, line := range lines {
			if !line.Meets(p.Mine) {
				open = append(open, placement.Cells(line))
			}
		}
		for i := 0; i < len(d.Plans) && !left.Empty(); i++ {
			switch plan := &d.Plans[i]; {
			case len(plan.Options) == 0 && c.claims[i].blocked.minus(hit) == lineSet{}:
				left = left.Minus(movesToPair(plan.Pairs, open, placed, left))
			case len(plan.Options) == 0 || i < len(d.Plans)-1: // the opening's claim is only for the empty board
				left = left.Minus(c.movesToMeet(c.claims[i], placed, left))
			}
		}
		moves = bitboard.Set{}
		for cell := range left.All() {
			moves = moves.With(placement.Back(cell))
		}
	}
	return moves.Empty()
}

func (c *defenceChecker) movesToMeet(shown claim, p grid.Position, moves bitboard.Set) bitboard.Set {
	switch missing := shown.owned.Minus(p.Mine); {
	case shown.zone.Meets(p.Theirs) || missing.Count() > 1:
		return bitboard.Set{}
	case !missing.Empty():
		moves = moves.And(missing)
	}
	for i := 0; i < len(c.lines) && !moves.Empty(); i++ {
		if shown.blocked.has(i) && !c.lines[i].Meets(p.Mine) {
			moves = moves.And(c.lines[i])
		}
	}
	return moves
}

// movesToPair returns the moves after which each open line holds a free pair.
func movesToPair(pairs [][2]bitboard.Cell, open []bitboard.Set, p grid.Position, moves bitboard.Set) bitboard.Set {
	for i := 0; i < len(open) && !moves.Empty(); i++ {
		free := open[i].Minus(p.Theirs)
		if !slices.ContainsFunc(pairs, func(pair [2]bitboard.Cell) bool { return free.Has(pair[0]) && free.Has(pair[1]) }) {
			moves = moves.And(free)
		}
	}
	return moves
}

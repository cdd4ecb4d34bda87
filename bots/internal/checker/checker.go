// Package checker verifies proofs. It trusts neither the prover nor the geometry
// that the prover uses: it lists each board's lines itself, and searches for
// nothing.
package checker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// Check returns nil if a proof holds on each of the variants, as the proof's
// player plays it there.
func Check(p *proof.Proof, variants ...rules.Variant) error {
	checkOn := checkWin
	if p.Kind != proof.Win {
		c := &defenceChecker{cells: cellsOf(p.Variant), lines: linesOf(p.Variant), mayWin: p.Kind == proof.Tie}
		defence, err := p.Defence()
		if err == nil {
			err = c.check(defence)
		}
		if err != nil {
			return err
		}
		checkOn = func(player *proof.Player, v rules.Variant) error {
			if err := checkOpening(defence, player, v); err != nil {
				return err
			}
			return c.auditPlayer(defence, player, v)
		}
	}
	for _, v := range variants {
		err := checkPlacements(p, v)
		if err == nil {
			err = checkOn(p.Player(v), v)
		}
		if err != nil {
			return fmt.Errorf("on %v: %w", v, err)
		}
	}
	return nil
}

// checkPlacements makes sure that a game on a variant can be read as a game on
// the proof's board: whoever makes a line on the one has made one on the other.
// Only a blocking proof allows the reverse to fail.
func checkPlacements(p *proof.Proof, v rules.Variant) error {
	own, theirs := linesOf(v), linesOf(p.Variant)
	placements := p.Player(v).Placements
	if len(placements) == 0 || p.Kind != proof.Blocking && (len(own) != len(theirs) || v.LineLength != p.LineLength) {
		return errors.New("the proof is for another board")
	}
	if !slices.Equal(p.Player(v).Board.Lines, own) {
		return errors.New("the player has other lines")
	}
	for _, placement := range placements {
		for cell := range cellsOf(v).All() {
			if placement.Back(placement.Cell(cell)) != cell {
				return errors.New("a placement does not lead back")
			}
		}
		image := placement.Cells(cellsOf(v))
		if image.Count() != v.Width*v.Height || !within(image, cellsOf(p.Variant)) || image != placement.Image {
			return errors.New("a placement does not fit on the proof's board")
		}
		for _, line := range own {
			placed := placement.Cells(line)
			if !slices.ContainsFunc(theirs, func(l bitboard.Set) bool { return within(l, placed) }) {
				return errors.New("the proof does not know of one of the lines")
			}
		}
	}
	return nil
}

func cellsOf(v rules.Variant) (cells bitboard.Set) {
	for y := range v.Height {
		for x := range v.Width {
			cells = cells.With(grid.At(rules.Cell{X: x, Y: y}))
		}
	}
	return cells
}

// linesOf lists the lines in the order that a proof numbers them.
func linesOf(v rules.Variant) (lines []bitboard.Set) {
	for _, step := range []rules.Cell{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		for start := range cellsOf(v).All() {
			var line bitboard.Set
			for c := grid.Coords(start); v.Contains(c) && line.Count() < v.LineLength; c.X, c.Y = c.X+step.X, c.Y+step.Y {
				line = line.With(grid.At(c))
			}
			if line.Count() == v.LineLength {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func within(part, whole bitboard.Set) bool {
	return part.Minus(whole).Empty()
}

// winsOn returns the free cells at which I would complete one of the lines.
func winsOn(lines []bitboard.Set, p grid.Position) (cells bitboard.Set) {
	for _, line := range lines {
		if missing := line.Minus(p.Mine); missing.Count() == 1 {
			cells = cells.Or(missing)
		}
	}
	return cells.Minus(p.Theirs)
}

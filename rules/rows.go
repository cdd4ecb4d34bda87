package rules

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// The reasons that no legal game reaches a well-formed board. Programs compare
// these texts, so they never change.
//
//nolint:staticcheck // They are whole sentences, shown as they are.
var (
	errOBegan    = errors.New("Player one must start the game")
	errOutOfTurn = errors.New("Players take turns making moves")

	errPlayedAfterWinOf = [...]error{
		X: errors.New("Player two played after game was already won"),
		O: errors.New("Player one played after game was already won"),
	}
)

// Rows returns the board as rows of "X", "O" and "", so that rows[y][x] is the
// mark on Cell{x, y}.
func (g Game) Rows() [][]string {
	v := g.Variant()
	rows := make([][]string, v.Height)
	cells := make([]string, v.Width*v.Height)
	for y := range rows {
		rows[y], cells = cells[:v.Width:v.Width], cells[v.Width:]
		for x := range rows[y] {
			rows[y][x] = g.At(Cell{x, y}).String()
		}
	}
	return rows
}

// String draws the board, a row to a line, with a dot for an empty cell.
func (g Game) String() string {
	var lines []string
	for _, row := range g.Rows() {
		for x, mark := range row {
			row[x] = cmp.Or(mark, ".")
		}
		lines = append(lines, strings.Join(row, " "))
	}
	return strings.Join(lines, "\n")
}

// FromRows is the inverse of [Game.Rows]. It accepts a board exactly when a
// legal game can reach it. Its errors count rows and cells from 1.
func FromRows(rows [][]string, lineLength int) (Game, error) {
	return Classic.FromRows(rows, lineLength)
}

// FromRows is like the function [FromRows], under a rule.
func (r Rule) FromRows(rows [][]string, lineLength int) (Game, error) {
	g, err := r.emptyBoardFor(rows, lineLength)
	if err != nil {
		return Game{}, err
	}
	if !g.classic() {
		return g.gomoku().filled(rows)
	}
	err = readMarks(rows, func(c Cell, mark Mark) {
		if mark == X {
			g.x = g.x.With(c.bit())
		} else {
			g.o = g.o.With(c.bit())
		}
	})
	if err != nil {
		return Game{}, err
	}
	winner, err := g.inferWinner()
	if err != nil {
		return Game{}, err
	}
	g.summary = g.after(g.x.Or(g.o).Count(), winner)
	return g, nil
}

// readMarks calls set for each X and O.
func readMarks(rows [][]string, set func(Cell, Mark)) error {
	for y, row := range rows {
		for x, name := range row {
			switch mark, ok := markNamed(name); {
			case !ok:
				return fmt.Errorf(`row %d, cell %d must be "", "X" or "O", not %.20q`, y+1, x+1, name)
			case mark != Empty:
				set(Cell{x, y}, mark)
			}
		}
	}
	return nil
}

func (r Rule) emptyBoardFor(rows [][]string, lineLength int) (Game, error) {
	sides := Variant{Height: len(rows), LineLength: Variant{Rule: r}.WithDefaults().LineLength, Rule: r}
	if len(rows) > 0 {
		sides.Width = len(rows[0])
	}
	if err := sides.Validate(); err != nil {
		return Game{}, err
	}
	for y, row := range rows {
		if len(row) != sides.Width {
			return Game{}, fmt.Errorf("the rows are uneven: row 1 has %d cells and row %d has %d",
				sides.Width, y+1, len(row))
		}
	}
	return New(Variant{sides.Width, sides.Height, lineLength, r})
}

// lastMover returns the side that moved last, by the numbers of marks. On the empty board it is O.
func lastMover(xs, os int) (Mark, error) {
	switch {
	case xs == 0 && os > 0:
		return Empty, errOBegan
	case xs == os+1:
		return X, nil
	case xs != os:
		return Empty, errOutOfTurn
	default:
		return O, nil
	}
}

// inferWinner returns the winner of marks that were placed in an unknown order, or
// the reason that no order is legal.
func (g Game) inferWinner() (Mark, error) {
	last, err := lastMover(g.x.Count(), g.o.Count())
	if err != nil {
		return Empty, err
	}
	length := g.variant().LineLength
	if g.marksOf(last.Other()).HasLine(length) {
		return Empty, errPlayedAfterWinOf[last.Other()]
	}
	marks := g.marksOf(last)
	if !marks.HasLine(length) {
		return Empty, nil
	}
	for c := range marks.All() {
		if !marks.Without(c).HasLine(length) { // it could be the final move
			return last, nil
		}
	}
	return Empty, errPlayedAfterWinOf[last]
}

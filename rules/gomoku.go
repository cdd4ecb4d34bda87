package rules

import (
	"iter"
	"slices"
	"unique"
)

// directions are across, down, and the falling and the rising diagonal.
var directions = [...]Cell{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}

// gomoku is a board that no bitboard holds, or that has the exact rule. Unlike a
// Game, it is changed in place.
type gomoku struct {
	Variant
	marks []byte // a Mark for each cell, in reading order
}

func emptyGomoku(v Variant) gomoku {
	return gomoku{v, make([]byte, v.Width*v.Height)}
}

// gomoku returns a copy of the board of a game that is not Classic.
func (g Game) gomoku() gomoku {
	return gomoku{g.variant(), []byte(g.cells.Value())}
}

// game returns the board as a Game. Interning its marks keeps Game small and comparable.
func (b gomoku) game(marks int, winner Mark) Game {
	return Game{cells: unique.Make(string(b.marks)), summary: summaryOf(b.Variant).after(marks, winner)}
}

func (g Game) playGomoku(c Cell) (Game, error) {
	b := g.gomoku()
	if b.at(c) != Empty {
		return g, ErrCellTaken
	}
	b.set(c, g.next())
	winner := Empty
	if b.winsAt(c) {
		winner = g.next()
	}
	return b.game(g.markCount()+1, winner), nil
}

func (b gomoku) at(c Cell) Mark {
	if !b.Contains(c) {
		return Empty
	}
	return Mark(b.marks[c.Y*b.Width+c.X])
}

func (b gomoku) set(c Cell, m Mark) {
	b.marks[c.Y*b.Width+c.X] = byte(m)
}

// holding yields the cells that hold a mark, in reading order.
func (b gomoku) holding(m Mark) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i := range b.marks {
			if Mark(b.marks[i]) == m && !yield(Cell{i % b.Width, i / b.Width}) {
				return
			}
		}
	}
}

func (c Cell) plus(direction Cell, steps int) Cell {
	return Cell{c.X + steps*direction.X, c.Y + steps*direction.Y}
}

// beyond counts a side's marks in a row from the cell next to c, forwards if step is 1
// and backwards if it is -1.
func (b gomoku) beyond(c Cell, side Mark, direction Cell, step int) (count int) {
	for b.at(c.plus(direction, step*(count+1))) == side {
		count++
	}
	return count
}

// winsAt reports whether the mark on c is part of a winning line.
func (b gomoku) winsAt(c Cell) bool {
	return slices.ContainsFunc(directions[:], func(d Cell) bool {
		return b.Rule.wins(b.beyond(c, b.at(c), d, -1) + 1 + b.beyond(c, b.at(c), d, 1))
	})
}

// line is like [Game.Line], for either side.
func (b gomoku) line(side Mark) (line []Cell) {
	for _, d := range directions {
		for start := range b.holding(side) {
			if length := 1 + b.beyond(start, side, d, 1); b.at(start.plus(d, -1)) != side && b.Rule.wins(length) {
				for i := range length {
					line = append(line, start.plus(d, i))
				}
				return line
			}
		}
	}
	return nil
}

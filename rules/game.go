package rules

import (
	"errors"
	"slices"
	"unique"

	"github.com/tictactoe/tictactoe/internal/bitboard"
)

// The reasons that [Game.Play] refuses a move, in the order that it checks.
var (
	ErrGameOver     = errors.New("the game is over")
	ErrOutsideBoard = errors.New("that cell is outside the board")
	ErrCellTaken    = errors.New("that cell is already taken")
)

// Status is how a board stands.
type Status string

// The statuses of a game.
const (
	Play Status = "PLAY" // the game goes on
	Win  Status = "WIN"  // one side has a line
	Tie  Status = "TIE"  // the board is full, with no line

	// Error is only [Check]'s, for a board that no legal game reaches.
	Error Status = "ERROR"
)

// Game is a position that legal play can reach. It does not remember the order
// of its moves. The zero Game is the empty 3×3 board.
type Game struct {
	x, o  bitboard.Set          // under the Classic rule
	cells unique.Handle[string] // under the others
	summary
}

// New returns the empty board of a variant, or the error of [Variant.Validate].
// Freestyle within 10×10 is the Classic board of that size, and the game says so.
func New(v Variant) (Game, error) {
	if err := v.Validate(); err != nil {
		return Game{}, err
	}
	v = v.canonical()
	if v.Rule != Classic {
		return emptyGomoku(v).game(0, Empty), nil
	}
	return Game{summary: summaryOf(v)}, nil
}

// Variant returns the game's board size, line length and rule.
func (g Game) Variant() Variant {
	return g.variant()
}

// Play returns the game after the side on turn marks c. Under the Classic
// rule it allocates nothing. If the move is illegal, it returns g and one of this package's errors.
func (g Game) Play(c Cell) (Game, error) {
	v := g.variant()
	if g.over() {
		return g, ErrGameOver
	}
	if !v.Contains(c) {
		return g, ErrOutsideBoard
	}
	if !g.classic() {
		return g.playGomoku(c)
	}
	x, o, cell := g.x, g.o, bitboard.Only(c.bit())
	if x.Or(o).Meets(cell) {
		return g, ErrCellTaken
	}

	mover := g.next()
	var marks bitboard.Set
	if mover == X {
		x = x.Or(cell)
		marks = x
	} else {
		o = o.Or(cell)
		marks = o
	}
	winner := Empty
	if marks.HasLine(v.LineLength) {
		winner = mover
	}
	return Game{x: x, o: o, summary: g.after(1, winner)}, nil
}

// At returns the mark on c. A cell outside the board is Empty.
func (g Game) At(c Cell) Mark {
	switch {
	case !g.Variant().Contains(c):
		return Empty
	case !g.classic():
		return Mark(g.cells.Value()[c.Y*g.variant().Width+c.X])
	case g.x.Has(c.bit()):
		return X
	case g.o.Has(c.bit()):
		return O
	default:
		return Empty
	}
}

// Turn returns the side to move, or Empty when the game is over.
func (g Game) Turn() Mark {
	if g.over() {
		return Empty
	}
	return g.next()
}

// LegalMoves returns the free cells in reading order, or none when the game is
// over.
func (g Game) LegalMoves() []Cell {
	if g.over() {
		return nil
	}
	if !g.classic() {
		return slices.Collect(g.gomoku().holding(Empty))
	}
	v := g.Variant()
	return cellsOf(bitboard.Board(v.Width, v.Height).Minus(g.x.Or(g.o)))
}

// Status returns Play, Win or Tie.
func (g Game) Status() Status {
	switch {
	case g.winner() != Empty:
		return Win
	case g.over():
		return Tie
	default:
		return Play
	}
}

// Winner returns the side that has a line, or Empty.
func (g Game) Winner() Mark {
	return g.winner()
}

// Line returns the winning line from its upper end, or from the left if it
// runs across, and nil if nobody has won. A line longer than the variant asks
// for is returned whole. Of several lines it returns one, preferring across,
// then down, then the falling diagonal.
func (g Game) Line() []Cell {
	if g.winner() == Empty {
		return nil
	}
	if !g.classic() {
		return g.gomoku().line(g.winner())
	}
	return cellsOf(g.marksOf(g.winner()).Line(g.variant().LineLength))
}

func (g Game) marksOf(side Mark) bitboard.Set {
	switch side {
	case X:
		return g.x
	case O:
		return g.o
	default:
		return bitboard.Set{}
	}
}

func cellsOf(set bitboard.Set) []Cell {
	cells := make([]Cell, 0, set.Count())
	for c := range set.All() {
		cells = append(cells, Cell{c.X(), c.Y()})
	}
	return cells
}

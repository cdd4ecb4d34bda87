package rules

import "errors"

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
)

// Game is a position that legal play can reach. It does not remember the order
// of its moves. The zero Game is the empty 3×3 board.
type Game struct {
	x, o bitboard
	summary
}

// New returns the empty board of a variant, or the error of [Variant.Validate].
func New(v Variant) (Game, error) {
	if err := v.Validate(); err != nil {
		return Game{}, err
	}
	return Game{summary: summaryOf(v)}, nil
}

// Variant returns the game's board size and line length.
func (g Game) Variant() Variant {
	return g.variant()
}

// Play returns the game after the side on turn marks c. It allocates nothing.
// If the move is illegal, it returns g and one of this package's errors.
func (g Game) Play(c Cell) (Game, error) {
	v := g.variant()
	if g.over() {
		return g, ErrGameOver
	}
	if !v.Contains(c) {
		return g, ErrOutsideBoard
	}
	x, o, cell := g.x, g.o, only(c)
	if x.or(o).has(cell) {
		return g, ErrCellTaken
	}

	mover := g.next()
	var marks bitboard
	if mover == X {
		x = x.or(cell)
		marks = x
	} else {
		o = o.or(cell)
		marks = o
	}
	winner := Empty
	if marks.hasLine(uint(v.LineLength)) {
		winner = mover
	}
	return Game{x, o, g.after(1, winner)}, nil
}

// At returns the mark on c. A cell outside the board is Empty.
func (g Game) At(c Cell) Mark {
	switch {
	case !g.Variant().Contains(c):
		return Empty
	case g.x.has(only(c)):
		return X
	case g.o.has(only(c)):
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
	v := g.Variant()
	row := bitboard{low: 1<<v.Width - 1}
	var board bitboard
	for y := range uint(v.Height) {
		board = board.or(row.forward(y * stride))
	}
	return board.without(g.x.or(g.o)).cells()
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
	marks := g.marksOf(g.winner())
	for _, direction := range directions {
		starts := marks.lineStarts(direction, uint(g.Variant().LineLength))
		if starts.empty() {
			continue
		}
		var line bitboard
		for cell := only(starts.first()); marks.has(cell); cell = cell.forward(direction) {
			line = line.or(cell)
		}
		return line.cells()
	}
	return nil
}

func (g Game) marksOf(side Mark) bitboard {
	switch side {
	case X:
		return g.x
	case O:
		return g.o
	default:
		return bitboard{}
	}
}

// Package grid is the geometry that the bots and their proofs share: positions, a
// variant's lines and symmetries, and the bounded searches for forced wins.
package grid

import (
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// At converts the rules' coordinates to a bitboard's cell.
func At(c rules.Cell) bitboard.Cell { return bitboard.At(c.X, c.Y) }

// Coords is the inverse of At.
func Coords(c bitboard.Cell) rules.Cell { return rules.Cell{X: c.X(), Y: c.Y()} }

// Position is a board as one side sees it.
type Position struct {
	Mine, Theirs bitboard.Set
}

// PositionOf returns a game as the side to move sees it.
func PositionOf(game rules.Game) (p Position) {
	v, side := game.Variant(), game.Turn()
	for n := range v.Width * v.Height {
		place := rules.Cell{X: n % v.Width, Y: n / v.Width}
		switch game.At(place) {
		case rules.Empty:
		case side:
			p.Mine = p.Mine.With(At(place))
		default:
			p.Theirs = p.Theirs.With(At(place))
		}
	}
	return p
}

// After returns the position with one more mark of mine.
func (p Position) After(c bitboard.Cell) Position { return Position{p.Mine.With(c), p.Theirs} }

// Against returns the position with one more mark of theirs.
func (p Position) Against(c bitboard.Cell) Position { return Position{p.Mine, p.Theirs.With(c)} }

// Swapped returns the position as the other side sees it.
func (p Position) Swapped() Position { return Position{p.Theirs, p.Mine} }

// Compare orders positions.
func (p Position) Compare(q Position) int {
	if p.Mine != q.Mine {
		return p.Mine.Compare(q.Mine)
	}
	return p.Theirs.Compare(q.Theirs)
}

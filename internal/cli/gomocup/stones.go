package gomocup

import (
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

// The owners of a stone, as BOARD numbers them.
const (
	own      = 1
	opponent = 2
)

type stone struct {
	rules.Cell
	owner int
}

// stones is a board as the protocol has it: by owner, without who moved first.
// Its methods return a changed copy, so a command that fails changes nothing.
type stones []stone

func parseCell(text string) (rules.Cell, error) {
	numbers, err := parseNumbers(text, "x,y")
	if err != nil {
		return rules.Cell{}, err
	}
	return rules.Cell{X: numbers[0], Y: numbers[1]}, nil
}

func formatCell(cell rules.Cell) string {
	return fmt.Sprintf("%d,%d", cell.X, cell.Y)
}

func parseStone(text string) (stone, error) {
	numbers, err := parseNumbers(text, "x,y,owner")
	if err != nil {
		return stone{}, err
	}
	if numbers[2] != own && numbers[2] != opponent {
		return stone{}, fmt.Errorf("a stone's owner must be 1 or 2, not %d: there are no continuous games", numbers[2])
	}
	return stone{rules.Cell{X: numbers[0], Y: numbers[1]}, numbers[2]}, nil
}

func (s stones) index(cell rules.Cell) int {
	return slices.IndexFunc(s, func(placed stone) bool { return placed.Cell == cell })
}

func (s stones) with(added stone, board rules.Variant) (stones, error) {
	switch {
	case !board.Contains(added.Cell):
		return nil, fmt.Errorf("%s is outside the board", formatCell(added.Cell))
	case s.index(added.Cell) >= 0:
		return nil, fmt.Errorf("%s is already taken", formatCell(added.Cell))
	default:
		return append(slices.Clip(s), added), nil
	}
}

func (s stones) without(cell rules.Cell) (stones, error) {
	i := s.index(cell)
	if i < 0 {
		return nil, fmt.Errorf("there is no stone on %s", formatCell(cell))
	}
	return slices.Concat(s[:i], s[i+1:]), nil
}

func (s stones) cellsOf(owner int) (cells []rules.Cell) {
	for _, placed := range s {
		if placed.owner == owner {
			cells = append(cells, placed.Cell)
		}
	}
	return cells
}

// position returns the game in which the engine is to move. Each side's stones
// are taken to have been played in the order given, if that is legal.
func (s stones) position(board rules.Variant) (bots.Position, error) {
	mine, theirs := s.cellsOf(own), s.cellsOf(opponent)
	sides := [2][]rules.Cell{mine, theirs}
	if len(theirs) == len(mine)+1 {
		sides = [2][]rules.Cell{theirs, mine}
	} else if len(theirs) != len(mine) {
		return bots.Position{}, fmt.Errorf(
			"it cannot be my turn: I have %d stones and the opponent has %d, not as many or one more", len(mine), len(theirs))
	}

	empty, err := rules.New(board)
	if err != nil {
		return bots.Position{}, err
	}
	var moves []rules.Cell
	for i := range s {
		moves = append(moves, sides[i%2][i/2])
	}
	position, err := replay(empty, moves)
	if err != nil && board.Rule == rules.Exact {
		return replay(empty, withoutEarlyFives(empty, moves))
	}
	return position, err
}

// replay fails if the moves end the game.
func replay(game rules.Game, moves []rules.Cell) (_ bots.Position, err error) {
	for i := 0; i < len(moves) && err == nil; i++ {
		game, err = game.Play(moves[i])
	}
	if game.Status() != rules.Play {
		err = rules.ErrGameOver
	}
	return bots.Position{Game: game, Moves: moves}, err
}

// withoutEarlyFives reorders each side's moves so that no longer line is first a five, if that
// can be done. Working backwards, it takes off a stone that leaves a legal game in play.
func withoutEarlyFives(empty rules.Game, moves []rules.Cell) []rules.Cell {
	rows, marks := empty.Rows(), [2]string{"X", "O"}
	for i, move := range moves {
		rows[move.Y][move.X] = marks[i%2]
	}
	inPlay := func() bool { return rules.Exact.Check(rows, rules.GomokuLine).Status == rules.Play }
	if !inPlay() {
		return moves
	}
	for last := len(moves) - 1; last >= 0; last-- {
		for i := last; i >= 0; i -= 2 {
			rows[moves[i].Y][moves[i].X] = ""
			if inPlay() {
				moves[i], moves[last] = moves[last], moves[i]
				break
			}
			rows[moves[i].Y][moves[i].X] = marks[i%2]
		}
	}
	return moves
}

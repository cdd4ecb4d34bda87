package bitboard

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func setOf(cells ...Cell) (s Set) {
	for _, c := range cells {
		s = s.With(c)
	}
	return s
}

func cellsWhere(holds func(Cell) bool) (cells []Cell) {
	for c := range Cell(MaxCells) {
		if holds(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

func TestSetsAgreeWithListsOfCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	coin := func(Cell) bool { return random.IntN(2) == 0 }
	for range 200 {
		a, b, n := cellsWhere(coin), cellsWhere(coin), Cell(1+random.IntN(63))
		inA := func(c Cell) bool { return slices.Contains(a, c) }
		inB := func(c Cell) bool { return slices.Contains(b, c) }
		s, u := setOf(a...), setOf(b...)
		for name, test := range map[string]struct {
			got  Set
			want func(Cell) bool
		}{
			"Or":      {s.Or(u), func(c Cell) bool { return inA(c) || inB(c) }},
			"And":     {s.And(u), func(c Cell) bool { return inA(c) && inB(c) }},
			"Minus":   {s.Minus(u), func(c Cell) bool { return inA(c) && !inB(c) }},
			"Without": {s.Without(2 * n), func(c Cell) bool { return inA(c) && c != 2*n }},
			"Forward": {s.Forward(uint(n)), func(c Cell) bool { return inA(c - n) }},
			"Back":    {s.Back(uint(n)), func(c Cell) bool { return inA(c + n) }},
		} {
			got, want := slices.Collect(test.got.All()), cellsWhere(test.want)
			if !slices.Equal(got, want) || !slices.Equal(cellsWhere(test.got.Has), want) ||
				test.got.Count() != len(want) || test.got.First() != want[0] {
				t.Fatalf("%s gave %v, want %v", name, got, want)
			}
		}
	}
}

func TestEveryLineOfEveryBoardIsFoundAndNoneWraps(t *testing.T) {
	for size := range 64 {
		width, height := 3+size%8, 3+size/8
		board := Board(width, height)
		if want := cellsWhere(func(c Cell) bool { return c.X() < width && c.Y() < height }); board != setOf(want...) {
			t.Fatalf("%d×%d has the cells %v", width, height, slices.Collect(board.All()))
		}
		for length := 3; length <= min(width, height); length++ {
			lines, across, down := board.Lines(length), width-length+1, height-length+1
			if want := across*height + down*width + 2*across*down; len(lines) != want {
				t.Errorf("%d×%d has %d lines of %d, want %d", width, height, len(lines), length, want)
			}
			for _, line := range lines {
				if line.Line(length) != line || !line.HasLine(length) || line.HasLine(length+1) || line.Minus(board) != (Set{}) {
					t.Fatalf("%v is not one line of %d", slices.Collect(line.All()), length)
				}
			}
		}
	}
	if setOf(At(8, 0), At(9, 0), At(0, 1), At(1, 1)).HasLine(3) {
		t.Error("a line wrapped into the next row")
	}
}

func TestALongerLineIsReturnedWhole(t *testing.T) {
	line := setOf(At(9, 4), At(8, 5), At(7, 6), At(6, 7)) // it crosses from one word to the other
	if got := line.With(At(0, 0)).Line(3); got != line {
		t.Errorf("the line is %v", slices.Collect(got.All()))
	}
}

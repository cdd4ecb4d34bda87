package status_test

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/rules/status"
)

func ExampleOf() {
	fmt.Println(status.Of([][]int{{2, 2, 0}, {2, 0, 1}, {0, 1, 2}}))
	fmt.Println(status.Of([][]int{{1, 2, 0}, {2, 1, 0}, {2, 1, 1}}))
	fmt.Println(status.Of([][]int{{1, 2, 2}, {2, 1, 1}, {2, 1, 2}}))
	// Output:
	// -1
	// 1
	// 0
}

func TestEveryFillingAgreesWithTheEightLines(t *testing.T) {
	lines := [][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}
	for filling := range 19683 {
		var cells [9]int
		want := 0
		for i := range cells {
			if cells[i], filling = filling%3, filling/3; cells[i] == 0 {
				want = -1
			}
		}
		winners := 0
		for _, line := range lines {
			winners |= cells[line[0]] & cells[line[1]] & cells[line[2]]
		}
		want = []int{want, 1, 2, -1}[winners]
		if got := status.Of([][]int{cells[:3], cells[3:6], cells[6:]}); got != want {
			t.Fatalf("Of(%v) = %d, want %d", cells, got, want)
		}
	}
}

func TestAMalformedBoardIsUnfinished(t *testing.T) {
	for _, board := range [][][]int{
		nil,
		{nil, nil, nil},
		{{1, 1, 1}, {0, 0, 0}},
		{{1, 1, 1}, {0, 0, 0}, {0, 0, 0, 0}},
		{{1, 1, 1}, {0, 0, 0}, {0, 0, 3}},
		{{1, 1, 1}, {0, 0, 0}, {0, 0, -1}},
	} {
		if got := status.Of(board); got != -1 {
			t.Errorf("Of(%v) = %d", board, got)
		}
	}
}

package rules_test

import (
	"fmt"

	"github.com/tictactoe/tictactoe/rules"
)

func Example() {
	game, err := rules.New(rules.Variant{Width: 4, Height: 3, LineLength: 3})
	if err != nil {
		panic(err)
	}
	for game.Status() == rules.Play {
		if game, err = game.Play(game.LegalMoves()[0]); err != nil {
			panic(err)
		}
	}
	fmt.Printf("%q\n", game.Rows())
	fmt.Println(game.Status(), game.Winner(), game.Line())
	// Output:
	// [["X" "O" "X" "O"] ["X" "O" "X" "O"] ["X" "" "" ""]]
	// WIN X [{0 0} {0 1} {0 2}]
}

func ExampleFromRows() {
	game, err := rules.FromRows([][]string{
		{"X", "O", "X"},
		{"O", "", "O"},
		{"X", "O", "X"},
	}, 3)
	if err != nil {
		panic(err)
	}
	fmt.Println(game.Turn(), game.LegalMoves())
	// Output: X [{1 1}]
}

func ExampleCheck() {
	fmt.Println(rules.Check([][]string{
		{"X", "O", "X"},
		{"", "X", ""},
		{"", "", ""},
	}, 3))
	// Output: {ERROR Players take turns making moves}
}

func ExampleGame_String() {
	game, _ := rules.New(rules.Variant{Width: 4, Height: 3, LineLength: 3})
	game, _ = game.Play(rules.Cell{X: 3, Y: 0})
	game, _ = game.Play(rules.Cell{X: 1, Y: 1})
	fmt.Println(game)
	// Output:
	// . . . X
	// . O . .
	// . . . .
}

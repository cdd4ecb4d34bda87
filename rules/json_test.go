package rules_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/rules"
)

func TestAGameSurvivesJSONOnEveryVariant(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range rules.Variants() {
		game, _ := rules.New(v)
		for {
			moves := game.LegalMoves()
			if len(moves) == 0 || len(moves) == v.Width*v.Height || random.IntN(10) == 0 {
				var back rules.Game
				data, err := json.Marshal(game)
				if err == nil {
					err = json.Unmarshal(data, &back)
				}
				if err != nil || back != game {
					t.Fatalf("%s came back as\n%v\n%v", data, back, err)
				}
			}
			if len(moves) == 0 {
				break
			}
			game, _ = game.Play(moves[random.IntN(len(moves))])
		}
	}
}

func TestBadJSONIsRefusedAndLeavesTheGame(t *testing.T) {
	const empty = `["","",""],["","",""]]}`
	before, _ := rules.Game{}.Play(rules.Cell{X: 1, Y: 1})
	for text, want := range map[string]string{
		`null`:                          "<nil>",
		`{}`:                            `a game needs a "board"`,
		`[]`:                            "a game is an object",
		`{"board":[[1]]}`:               "a game is an object",
		`{"board":[["","",""],` + empty: "the line length must be",
		`{"lineLength":3,"board":[["x","",""],` + empty: "row 1, cell 1 must be",
		`{"lineLength":3,"board":[["O","",""],` + empty: "Player one must start the game",
	} {
		game := before
		err := json.Unmarshal([]byte(text), &game)
		if !strings.HasPrefix(fmt.Sprint(err), want) || game != before {
			t.Errorf("%s gave %v, want %s; the game is\n%v", text, err, want, game)
		}
	}
}

func ExampleGame_MarshalJSON() {
	game, _ := rules.Game{}.Play(rules.Cell{X: 2, Y: 0})
	data, _ := json.Marshal(game)
	fmt.Println(string(data))
	// Output: {"lineLength":3,"board":[["","","X"],["","",""],["","",""]]}
}

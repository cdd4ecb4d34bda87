package bots_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var threeByThree = rules.Variant{Width: 3, Height: 3, LineLength: 3}

// learner plays the first free cell, and passes on the results that it is told.
type learner struct {
	firstFree
	results chan bots.Result
}

func (l learner) Finished(_ rules.Mark, result bots.Result) { l.results <- result }

func TestALocalGameEndsByALineOrAForfeit(t *testing.T) {
	x := learner{results: make(chan bots.Result, 2)}
	result, err := bots.PlayLocal(t.Context(), threeByThree, x, firstFree{})
	if err != nil || result.Winner != rules.X || result.Reason != protocol.ReasonLine || len(result.Moves) != 7 || len(x.results) != 1 {
		t.Errorf("got %+v, %v", result, err)
	}
	corner := bots.StrategyFunc(func(context.Context, bots.Position) (rules.Cell, error) { return rules.Cell{}, nil })
	result, err = bots.PlayLocal(t.Context(), threeByThree, x, corner, rules.Cell{})
	if err != nil || result.Winner != rules.X || result.Reason != protocol.ReasonForfeit || !strings.Contains(result.Detail, "already taken") {
		t.Errorf("got %+v, %v", result, err)
	}
	if _, err := bots.PlayLocal(t.Context(), threeByThree, x, x, rules.Cell{X: 3}); !errors.Is(err, rules.ErrOutsideBoard) {
		t.Errorf("an opening off the board gives %v", err)
	}
}

func TestHouseBotsRepeatAGameWhateverRanBefore(t *testing.T) {
	play := func(size, nodes int) []rules.Cell {
		x, _ := bots.House("hard", bots.Options{Seed: 1, Nodes: nodes})
		o, _ := bots.House("nightmare", bots.Options{Seed: 2, Nodes: nodes, Think: time.Nanosecond})
		result, _ := bots.PlayLocal(t.Context(), rules.Variant{Width: size, Height: size, LineLength: 5}, x, o)
		return result.Moves
	}
	first := play(9, 2000)
	play(10, 5000)
	if again := play(9, 2000); len(first) < 9 || !reflect.DeepEqual(first, again) {
		t.Errorf("it played %v, and then %v", first, again)
	}
}

func TestARegisteredBotIsToldEachResultOnce(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		options := protocol.RegisterOptions{Name: "mine", Bot: true, HTTPClient: site.HTTP}
		token, err := protocol.Register(t.Context(), site.URL+"/", options)
		if err != nil {
			t.Fatal(err)
		}
		_, err = protocol.Register(t.Context(), site.URL, options)
		if _, refused := errors.AsType[*protocol.Error](err); !refused {
			t.Errorf("a name that is taken gives %v", err)
		}
		conn, err := protocol.Dial(t.Context(), site.URL, protocol.DialOptions{Token: token, HTTPClient: site.HTTP})
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		bot := learner{results: make(chan bots.Result, 8)}
		go func() { _ = bots.Play(t.Context(), conn, bot) }() // it ends with the test

		site.Connect(site.Person("North")).Create(`"X":"bot:mine","O":"bot:hard"`)
		time.Sleep(time.Minute)
		site.Stop()
		site.Start()
		time.Sleep(time.Minute)
		if len(bot.results) != 1 {
			t.Fatalf("it was told %d results", len(bot.results))
		}
		if result := <-bot.results; result.Winner != rules.O || result.Game.Winner() != rules.O || result.Reason != protocol.ReasonLine {
			t.Errorf("got %+v", result)
		}
	})
}

// minimax returns 100 less the moves to a win for the side that has just moved, the negative of that for a loss, or 0.
func minimax(game rules.Game, known map[rules.Game]int) int {
	if score, ok := known[game]; ok {
		return score
	}
	best := -100
	for _, move := range game.LegalMoves() {
		next, _ := game.Play(move)
		best = max(best, minimax(next, known))
	}
	switch {
	case game.Status() == rules.Win:
		known[game] = 99
	case game.Status() == rules.Tie || best == 0:
		known[game] = 0
	case best > 0:
		known[game] = 1 - best
	default:
		known[game] = -1 - best
	}
	return known[game]
}

func TestEveryMoveOnThreeByThreeHasItsExactValueAndDistance(t *testing.T) {
	known := map[rules.Game]int{}
	minimax(rules.Game{}, known)
	for game := range known {
		all, _ := bots.SolveAll(t.Context(), game, bots.Options{})
		if len(all) != len(game.LegalMoves()) {
			t.Fatalf("%v has %d values", game, len(all))
		}
		for _, m := range all {
			next, _ := game.Play(m.Move)
			if got := map[bots.Value]int{bots.Win: 100 - m.Distance, bots.Loss: m.Distance - 100, bots.Unknown: 1}[m.Value]; got != known[next] {
				t.Fatalf("in\n%v\ngot %+v, want %d", game, m, known[next])
			}
		}
	}
}

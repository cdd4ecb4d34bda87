package bots_test

import (
	"context"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// centreTaker opens in the last corner, and takes a first move that is in the centre.
type centreTaker struct{ firstFree }

func (centreTaker) FirstMove(context.Context, bots.Position) (rules.Cell, error) {
	return rules.Cell{X: 14, Y: 14}, nil
}

func (centreTaker) Swaps(_ context.Context, p bots.Position) (bool, error) {
	return p.Moves[0] == rules.Cell{X: 7, Y: 7}, nil
}

func TestABotPlaysBothSidesOfTheSwapRule(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		strategy bots.Strategy
		first    *rules.Cell // the person's; without it the bot opens, and is swapped
		want     rules.Cell  // the first move
		swapped  bool
	}{
		"it takes a good move":       {centreTaker{}, &rules.Cell{X: 7, Y: 7}, rules.Cell{X: 7, Y: 7}, true},
		"it leaves a poor one":       {centreTaker{}, &rules.Cell{X: 1, Y: 7}, rules.Cell{X: 1, Y: 7}, false},
		"it opens evenly":            {centreTaker{}, nil, rules.Cell{X: 14, Y: 14}, true},
		"a plain one never swaps":    {firstFree{}, &rules.Cell{X: 7, Y: 7}, rules.Cell{X: 7, Y: 7}, false},
		"a plain one can be swapped": {firstFree{}, nil, rules.Cell{}, true},
	} {
		testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
			person, seats := site.Connect(site.Person("North")), `"X":"me","O":"open"`
			if c.first == nil {
				seats = `"X":"open","O":"me"`
			}
			game, bot := person.Create(seats+`,"rule":"exact","swap":true`), site.Bot("mine")
			site.Connect(bot).Do("join", game, "")
			conn, err := protocol.Dial(t.Context(), site.URL, protocol.DialOptions{Token: bot.Token, HTTPClient: site.HTTP})
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
			go func() { _ = bots.Play(t.Context(), conn, c.strategy) }()

			time.Sleep(time.Second)
			if c.first == nil {
				person.Do("swap", game, "")
			} else {
				person.Move(game, c.first.X, c.first.Y)
			}
			time.Sleep(time.Second)
			person.Move(game, 9, 9)
			time.Sleep(time.Second)
			state := site.Stored(game)
			if state.Moves[0] != c.want || state.Swapped != c.swapped || state.Players.Of(state.Turn).ID != person.Player.ID {
				t.Errorf("%s: the game stands at %v, swapped %v, with %v on turn", name, state.Moves, state.Swapped, state.Turn)
			}
		})
	}
}

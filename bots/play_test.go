package bots_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

type strategyFunc func(context.Context, bots.Position) (rules.Cell, error)

func (f strategyFunc) Move(ctx context.Context, p bots.Position) (rules.Cell, error) {
	return f(ctx, p)
}

// connect plays a strategy as the bot "mine", and returns how that ends.
func connect(t *testing.T, site *testbed.Embedded, strategy bots.Strategy) <-chan error {
	conn, err := protocol.Dial(t.Context(), site.URL, protocol.DialOptions{Token: site.Bot("mine").Token, HTTPClient: site.HTTP})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	ended := make(chan error, 1)
	go func() { ended <- bots.Play(t.Context(), conn, strategy) }()
	return ended
}

func over(s *protocol.State) bool { return s.Status.Over() }

func TestABotOnASocketPlaysManyGamesThroughARestart(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		connect(t, site, firstFree{})
		host := site.Connect(site.Person("North"))
		var games []string
		for range 10 {
			games = append(games, host.Create(`"X":"bot:mine","O":"bot:random","width":5,"height":5,"lineLength":5`))
		}
		time.Sleep(3 * time.Second)
		site.Stop()
		time.Sleep(time.Minute)
		site.Start()
		time.Sleep(time.Minute)
		for _, game := range games {
			if state := site.Stored(game); state.Reason != protocol.ReasonLine && state.Reason != protocol.ReasonFull {
				t.Errorf("a game stands at %+v", state)
			}
		}
	})
}

func TestABotPlaysMoreGamesThanAConnectionCanFollow(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		connect(t, site, firstFree{})
		host := site.Connect(site.Person("North"))
		for range 60 {
			game := host.Create(`"O":"bot:mine"`)
			host.Await(game, 2)
			host.Do("resign", game, "")
			host.Do("leave", game, "")
			time.Sleep(time.Second)
		}
		if rooms := site.Metric("tictactoe_rooms"); rooms != 50 {
			t.Errorf("the bot keeps %v rooms awake", rooms)
		}
	}, func(c *app.Config) { c.Limits.Followed = 55 })
}

func TestAStrategyWithNoLegalMoveForfeits(t *testing.T) {
	t.Parallel()
	for detail, strategy := range map[string]strategyFunc{
		"no move: out of ideas": func(context.Context, bots.Position) (rules.Cell, error) {
			return rules.Cell{}, errors.New("out of\nideas")
		},
		"no move: played 3,0, but that cell is outside the board": func(context.Context, bots.Position) (rules.Cell, error) {
			return rules.Cell{X: 3}, nil
		},
	} {
		testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
			connect(t, site, strategy)
			host := site.Connect(site.Person("North"))
			state := host.AwaitState(host.Create(`"X":"bot:mine","O":"me"`), "the result", over)
			if state.Winner != rules.O || state.Reason != protocol.ReasonForfeit || state.Detail != detail {
				t.Errorf("got %+v, want %q", state, detail)
			}
		})
	}
}

func TestThinkingStopsWhenTheGameDoes(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		stopped := make(chan error, 1)
		connect(t, site, strategyFunc(func(ctx context.Context, _ bots.Position) (rules.Cell, error) {
			<-ctx.Done()
			stopped <- ctx.Err()
			return rules.Cell{}, ctx.Err()
		}))
		host := site.Connect(site.Person("North"))
		game := host.Create(`"X":"bot:mine","O":"me"`)
		synctest.Wait()
		host.Do("resign", game, "")
		synctest.Wait()
		if len(stopped) != 1 {
			t.Error("the strategy is still thinking")
		}
	})
}

func TestAPanicEndsPlayWithAnError(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		ended := connect(t, site, strategyFunc(func(context.Context, bots.Position) (rules.Cell, error) { panic("a bug") }))
		site.Connect(site.Person("North")).Create(`"X":"bot:mine","O":"me"`)
		if err := <-ended; !strings.Contains(err.Error(), "a bug") {
			t.Errorf("got %v", err)
		}
	})
}

func TestRandomIsUniformAndRepeatable(t *testing.T) {
	game, _ := rules.Game{}.Play(rules.Cell{X: 1, Y: 1})
	counts := map[rules.Cell]int{}
	for seed := range uint64(8000) {
		bot, _ := bots.House("random", bots.Options{Seed: seed})
		move, _ := bot.Move(t.Context(), bots.Position{Game: game})
		if again, _ := bot.Move(t.Context(), bots.Position{Game: game}); again != move {
			t.Fatalf("seed %d gave %v and then %v", seed, move, again)
		}
		counts[move]++
	}
	for _, cell := range game.LegalMoves() {
		if counts[cell] < 880 || counts[cell] > 1120 { // four standard deviations
			t.Errorf("%v was played %d times in 8000", cell, counts[cell])
		}
	}
}

func TestABotWithTooManyGamesDeclinesAtOnce(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		connect(t, site, firstFree{})
		first, second, began := site.Connect(site.Person("North")), site.Connect(site.Person("South")), time.Now()
		first.Await(first.Create(`"O":"bot:mine"`), 2)
		if state := second.Await(second.Create(`"O":"bot:mine"`), 2); state.Status != protocol.Aborted || time.Since(began) > 0 {
			t.Errorf("got %+v after %v", state, time.Since(began))
		}
	}, func(c *app.Config) { c.Limits.Unfinished = 1 })
}

package bots_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// scriptedConn is a server played by a test, at which the bot sits as O.
type scriptedConn struct {
	t      *testing.T
	events chan protocol.Event
	sent   chan string
}

// againstScript plays a strategy in fake time.
func againstScript(t *testing.T, strategy bots.Strategy, script func(*scriptedConn)) {
	t.Helper()
	faketime.Test(t, func(t *testing.T) {
		conn := &scriptedConn{t, make(chan protocol.Event), make(chan string, 16)}
		go func() { _ = bots.Play(t.Context(), conn, strategy) }() // it ends with the test
		conn.events <- &protocol.Welcome{Player: &protocol.Player{ID: "bot"}}
		script(conn)
	})
}

func (c *scriptedConn) Send(_ context.Context, command protocol.Command) error {
	data, err := protocol.EncodeCommand(protocol.WithRef(command, ""))
	c.sent <- string(data)
	return err
}

func (c *scriptedConn) Receive(ctx context.Context) (protocol.Event, error) {
	select {
	case event := <-c.events:
		return event, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (*scriptedConn) Close() error { return nil }

// expect checks all that the bot has sent since the last check.
func (c *scriptedConn) expect(want ...string) {
	c.t.Helper()
	synctest.Wait()
	var got []string
	for len(c.sent) > 0 {
		got = append(got, <-c.sent)
	}
	if !slices.Equal(got, want) {
		c.t.Errorf("the bot sent %s, want %s", got, want)
	}
}

// expectAfter checks that the bot sends a command then, and nothing sooner.
func (c *scriptedConn) expectAfter(ms int, want string) {
	c.t.Helper()
	time.Sleep(time.Duration(ms-1) * time.Millisecond)
	c.expect()
	time.Sleep(time.Millisecond)
	c.expect(want)
}

// stateAfter returns a square game in which X began along the bottom row, and O
// answered along the row above.
func stateAfter(seq, size, moves int, offers ...protocol.OpenOffer) *protocol.State {
	state := &protocol.State{
		Game: "g", Seq: seq, Status: protocol.Play, Offers: offers,
		Variant: rules.Variant{Width: size, Height: size, LineLength: size},
		Players: protocol.Sides[*protocol.Player]{X: &protocol.Player{ID: "person"}, O: &protocol.Player{ID: "bot"}},
	}
	game, _ := rules.New(state.Variant)
	for i := range moves {
		state.Moves = append(state.Moves, rules.Cell{X: i / 2, Y: size - 1 - i%2})
		game, _ = game.Play(state.Moves[i])
	}
	state.Board, state.Turn = game.Rows(), game.Turn()
	return state
}

// ponderer thinks for a minute, or for as long as it may.
var ponderer = strategyFunc(func(ctx context.Context, position bots.Position) (rules.Cell, error) {
	select {
	case <-ctx.Done():
	case <-time.After(time.Minute):
	}
	return position.Game.LegalMoves()[0], nil
})

func TestABotDeclinesADrawAndThinksOn(t *testing.T) {
	againstScript(t, ponderer, func(server *scriptedConn) {
		server.events <- stateAfter(3, 3, 1)
		time.Sleep(30 * time.Second)
		server.events <- stateAfter(4, 3, 1, protocol.OpenOffer{What: protocol.ProposeDraw, By: rules.X})
		server.expect(`{"type":"decline","game":"g","what":"draw"}`)
		server.events <- stateAfter(5, 3, 1)
		time.Sleep(30 * time.Second)
		server.expect(`{"type":"move","game":"g","seq":3,"x":0,"y":0}`)
	})
}

func TestABotTakesBackAndDropsTheMoveItWasThinkingOf(t *testing.T) {
	againstScript(t, ponderer, func(server *scriptedConn) {
		server.events <- stateAfter(5, 3, 3)
		server.events <- stateAfter(6, 3, 3, protocol.OpenOffer{What: protocol.ProposeTakeback, By: rules.X})
		server.expect(`{"type":"accept","game":"g","what":"takeback"}`)
		server.events <- stateAfter(7, 3, 2)
		time.Sleep(time.Hour)
		server.expect()

		server.events <- &protocol.Turn{Game: "g", Seq: 8, Mark: rules.X, X: 0, Y: 0, Turn: rules.O}
		time.Sleep(time.Minute)
		server.expect(`{"type":"move","game":"g","seq":8,"x":1,"y":0}`)
	})
}

func TestABotMovesAgainIfItMayHaveMissedATakeback(t *testing.T) {
	againstScript(t, firstFree{}, func(server *scriptedConn) {
		server.events <- stateAfter(3, 3, 1)
		server.expect(`{"type":"move","game":"g","seq":3,"x":0,"y":0}`)
		server.events <- stateAfter(3, 3, 1)
		server.expect()
		server.events <- stateAfter(6, 3, 1)
		server.expect(`{"type":"move","game":"g","seq":6,"x":0,"y":0}`)
	})
}

func TestABotDoesNotAnswerAnOfferFromItsOwnSide(t *testing.T) {
	againstScript(t, firstFree{}, func(server *scriptedConn) {
		server.events <- stateAfter(5, 3, 2, protocol.OpenOffer{What: protocol.ProposeTakeback, By: rules.O})
		server.expect()
	})
}

func TestABotThinksForAShareOfItsTime(t *testing.T) {
	for name, test := range map[string]struct {
		size, leftMs, incrementMs, moveMs, wantMs int
	}{
		"no limit":             {size: 10, wantMs: 60_000},
		"a time for each move": {size: 10, moveMs: 1000, wantMs: 800},
		"a very short one":     {size: 10, moveMs: 50, wantMs: 25},
		"a clock":              {size: 10, leftMs: 60_000, wantMs: 2800},
		"few moves to go":      {size: 3, leftMs: 60_000, wantMs: 11_800},
		"an increment":         {size: 10, leftMs: 60_000, incrementMs: 2000, wantMs: 4800},
		"little but increment": {size: 10, leftMs: 1000, incrementMs: 5000, wantMs: 300},
		"the stricter of both": {size: 10, leftMs: 60_000, moveMs: 1000, wantMs: 800},
	} {
		t.Run(name, func(t *testing.T) {
			againstScript(t, ponderer, func(server *scriptedConn) {
				state := stateAfter(3, test.size, 1)
				state.MoveMs = test.moveMs
				if test.leftMs > 0 {
					state.Clock = &protocol.Clock{InitialMs: 90_000, IncrementMs: test.incrementMs}
					state.TimeLeftMs = &protocol.Sides[int]{X: 1, O: test.leftMs}
				}
				server.events <- state
				server.expectAfter(test.wantMs, `{"type":"move","game":"g","seq":3,"x":0,"y":0}`)
			})
		})
	}
}

func TestABotReadsItsClockFromEachTurn(t *testing.T) {
	againstScript(t, ponderer, func(server *scriptedConn) {
		state := stateAfter(2, 10, 0)
		state.Clock, state.TimeLeftMs = &protocol.Clock{InitialMs: 90_000}, &protocol.Sides[int]{X: 90_000, O: 90_000}
		server.events <- state
		server.events <- &protocol.Turn{
			Game: "g", Seq: 3, Mark: rules.X, X: 1, Y: 1, Turn: rules.O, TimeLeftMs: &protocol.Sides[int]{X: 90_000, O: 20_000},
		}
		server.expectAfter(800, `{"type":"move","game":"g","seq":3,"x":0,"y":0}`)
	})
}

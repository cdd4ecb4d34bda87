package hub_test

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// The hub is tested mostly through real sockets, in internal/server/app. These are
// the cases that need a house bot of the test's own, or no socket in the way.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// start runs a hub whose one house bot is "house", and connects a person to it.
func start(t *testing.T, strategy bots.Strategy) (connect func() protocol.Conn) {
	db := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "test.db")))
	var running sync.WaitGroup
	t.Cleanup(func() {
		running.Wait()
		db.Close()
	})
	running.Go(func() { db.Run(t.Context()) })

	h := hub.New(hub.Config{
		Store: db, Node: hub.SingleNode{}, Observer: unobserved{}, Log: slog.New(slog.DiscardHandler),
		HouseBots: []hub.HouseBot{{
			Player: must(db.HouseBot(t.Context(), "house")),
			Play: func(ctx context.Context, c *hub.Session, _ game.Slot) error {
				return bots.Play(ctx, bots.InProcess(c), strategy)
			},
		}},
	})
	running.Go(func() { h.Run(t.Context()) })
	person, _, err := db.CreatePlayer(t.Context(), "North", false)
	if err != nil {
		t.Fatal(err)
	}
	return func() protocol.Conn { return bots.InProcess(must(h.Connect(t.Context(), &person))) }
}

// until sends a command, if there is one, and returns the next E.
func until[E protocol.Event](t *testing.T, conn protocol.Conn, command protocol.Command) E {
	if command != nil {
		must(0, conn.Send(t.Context(), command))
	}
	for {
		switch event := must(conn.Receive(t.Context())).(type) {
		case *protocol.Error:
			t.Errorf("%+v got %v", command, event)
			return *new(E)
		case E:
			return event
		}
	}
}

type panicsOnce struct {
	calls atomic.Int32
}

func (p *panicsOnce) Move(context.Context, bots.Position) (rules.Cell, error) {
	if p.calls.Add(1) == 1 {
		panic("a bug")
	}
	return rules.Cell{X: 2, Y: 1}, nil
}

func TestAHouseBotThatPanicsIsSeatedAgain(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		conn, began := start(t, new(panicsOnce))(), time.Now()
		turn := until[*protocol.Turn](t, conn, &protocol.Create{X: protocol.BotSeat("house"), O: protocol.Me})
		if turn.X != 2 || time.Since(began) != time.Second {
			t.Errorf("got %+v after %v", turn, time.Since(began))
		}
	})
}

func TestNoCommandIsLostToARoomThatIsFallingAsleep(t *testing.T) {
	connect := start(t, must(bots.House("random", bots.Options{})))
	host := connect()
	game := until[*protocol.OK](t, host, &protocol.Create{Ref: "r", O: protocol.BotSeat("house")}).Game
	host.Close()

	var visitors sync.WaitGroup
	for range 3 {
		visitors.Go(func() {
			conn := connect()
			defer conn.Close()
			for range 300 {
				if until[*protocol.State](t, conn, &protocol.Watch{Game: game}) == nil ||
					until[*protocol.OK](t, conn, &protocol.Leave{Ref: "r", Game: game}) == nil {
					return
				}
			}
		})
	}
	visitors.Wait()
}

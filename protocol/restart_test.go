package protocol_test

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// returner is a client that, as X, moves as soon as it is back from an outage.
type returner struct {
	game    string
	backAt  time.Time
	resumed bool // it has seen that move
}

func (r *returner) play(c caller, side rules.Mark) {
	for {
		event, err := c.Receive(c.t.Context())
		if err != nil {
			return
		}
		switch e := event.(type) {
		case *protocol.Welcome:
			r.backAt = time.Now()
		case *protocol.State:
			r.resumed = r.resumed || len(e.Moves) > 0
			if !r.backAt.IsZero() && side == rules.X && len(e.Moves) == 0 {
				_ = c.Send(c.t.Context(), &protocol.Move{Game: r.game, Seq: e.Seq})
			}
		case *protocol.Turn:
			r.resumed = true
		}
	}
}

func TestAThousandClientsComeBackSpreadOutAndNobodyForfeits(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		// Most are spectators, who cost the database little under the race detector.
		const clients, perGame, timeToMove = 1000, 20, 3 * time.Second
		var playing sync.WaitGroup
		t.Cleanup(playing.Wait)
		crowd := make([]returner, clients)
		var game string
		for i := range crowd {
			options, side := protocol.DialOptions{HTTPClient: site.HTTP}, rules.Empty
			if seat := i % perGame; seat < 2 {
				options.Token, side = site.Person("North").Token, []rules.Mark{rules.X, rules.O}[seat]
			}
			c := dial(t, site.URL, options)
			switch side {
			case rules.X:
				c.send(&protocol.Create{MoveMs: int(timeToMove.Milliseconds())})
				game = next[*protocol.State](c).Game
			case rules.O:
				c.send(&protocol.Join{Game: game})
			default:
				c.send(&protocol.Watch{Game: game})
			}
			crowd[i].game = game
			playing.Go(func() { crowd[i].play(c, side) })
		}
		synctest.Wait()

		site.Stop()
		time.Sleep(2 * timeToMove)
		site.Start()
		time.Sleep(15 * time.Second)
		synctest.Wait()

		backBy := map[time.Time]int{}
		for i, p := range crowd {
			if p.backAt.IsZero() || !p.resumed {
				t.Fatalf("after 15 s, client %d stands at %+v", i, p)
			}
			// Spread over 5 s, a tenth of a second has at most about 40 of them.
			tenth := p.backAt.Truncate(100 * time.Millisecond)
			if backBy[tenth]++; backBy[tenth] > clients/10 {
				t.Fatalf("over %d clients came back in a tenth of a second", clients/10)
			}
		}
		for i := 0; i < clients; i += perGame {
			if state := site.Stored(crowd[i].game); state.Status != protocol.Play || len(state.Moves) != 1 {
				t.Fatalf("a game stands at %+v", state)
			}
		}
	})
}

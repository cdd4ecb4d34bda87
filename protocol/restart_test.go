package protocol_test

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// returner is a player who moves as soon as they are back from an outage.
type returner struct {
	game    string
	backAt  time.Time
	resumed bool // they have seen a move since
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
			if !r.backAt.IsZero() && e.Turn == side && len(e.Moves) == 0 {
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
		const clients, timeToMove = 1000, 3 * time.Second
		var playing sync.WaitGroup
		t.Cleanup(playing.Wait)
		players := make([]returner, clients)
		for i := 0; i < clients; i += 2 {
			x := dial(t, site.URL, protocol.DialOptions{Token: site.Person("North").Token, HTTPClient: site.HTTP})
			o := dial(t, site.URL, protocol.DialOptions{Token: site.Person("South").Token, HTTPClient: site.HTTP})
			x.send(&protocol.Create{MoveMs: int(timeToMove.Milliseconds())})
			game := next[*protocol.State](x).Game
			o.send(&protocol.Join{Game: game})
			players[i].game, players[i+1].game = game, game
			playing.Go(func() { players[i].play(x, rules.X) })
			playing.Go(func() { players[i+1].play(o, rules.O) })
		}
		synctest.Wait()

		site.Stop()
		time.Sleep(2 * timeToMove)
		site.Start()
		time.Sleep(15 * time.Second)
		synctest.Wait()

		backBy := map[time.Time]int{}
		for i, p := range players {
			if p.backAt.IsZero() || !p.resumed {
				t.Fatalf("after 15 s, client %d stands at %+v", i, p)
			}
			// Spread over 5 s, a tenth of a second has at most about 40 of them.
			tenth := p.backAt.Truncate(100 * time.Millisecond)
			if backBy[tenth]++; backBy[tenth] > clients/10 {
				t.Fatalf("over %d clients came back in a tenth of a second", clients/10)
			}
		}
		for i := 0; i < clients; i += 2 {
			if state := site.Stored(players[i].game); state.Status != protocol.Play || len(state.Moves) != 1 {
				t.Fatalf("a game stands at %+v", state)
			}
		}
	})
}

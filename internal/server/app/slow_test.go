package app_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

// frozenWatcher follows games and reads nothing.
func frozenWatcher(t *testing.T, site *testbed.Embedded, games ...string) *websocket.Conn {
	ws, _ := site.Socket()
	for _, game := range games {
		if err := ws.Write(t.Context(), websocket.MessageText, []byte(`{"type":"watch","game":"`+game+`"}`)); err != nil {
			t.Fatal(err)
		}
	}
	synctest.Wait()
	return ws
}

// fill plays the first moves of a long game, row by row, which makes no line.
func fill(c *testbed.Client, game string, moves int) {
	for i := range moves {
		c.Move(game, i%10, i/10)
	}
}

func TestOneFrozenSpectatorOfTwoHundredHoldsUpNobody(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		player := site.Connect(site.Person("North"))
		game := player.Create(`"O":"me",` + longGame)
		frozenWatcher(t, site, game)
		var spectators []*testbed.Client
		for range 199 {
			spectators = append(spectators, site.Connect(anonymous))
			spectators[len(spectators)-1].Do("watch", game, "")
		}

		began := time.Now()
		fill(player, game, 30)
		want(t, "the time that the player waited", time.Since(began), 0)
		for _, spectator := range spectators {
			spectator.Await(game, 31)
			want(t, "turns that a spectator saw", len(testbed.All[*protocol.Turn](spectator)), 30)
		}
		want(t, "the time that spectators' moves were gathered for", time.Since(began).Round(time.Millisecond), 30*time.Millisecond)

		time.Sleep(29 * time.Second)
		want(t, "connections at 29 s", site.Metric("tictactoe_connections"), 201)
		time.Sleep(4 * time.Second)
		want(t, "connections at 33 s", site.Metric("tictactoe_connections"), 200)
	})
}

func TestASpectatorWhoFallsBehindGetsFreshStatesInPlaceOfTheBacklog(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		player := site.Connect(site.Person("North"))
		var games []string
		for range 6 {
			games = append(games, player.Create(`"O":"me",`+longGame))
		}
		ws := frozenWatcher(t, site, games...)
		for _, game := range games {
			fill(player, game, 80)
		}

		thawed := testbed.Listen(t, ws, anonymous)
		for _, game := range games {
			want(t, "the spectator's picture", thawed.Await(game, 81), site.Stored(game))
		}
		if kept := len(thawed.Frames()); kept > 128+2*len(games) {
			t.Errorf("%d messages were kept for the spectator", kept)
		}
	})
}

func TestAClientThatReadsLateStillGetsEveryAnswer(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		const pings = 5000
		ws, _ := site.Socket()
		sent := 0
		go func() {
			for sent < pings && ws.Write(t.Context(), websocket.MessageText, []byte(`{"type":"ping"}`)) == nil {
				sent++
			}
		}()
		synctest.Wait()
		if sent > 1100 {
			t.Errorf("the server queued answers to %d commands", sent)
		}
		c := testbed.Listen(t, ws, anonymous)
		synctest.Wait()
		want(t, "pongs", len(testbed.All[*protocol.Pong](c)), pings)
	}, withoutLimits)
}

func TestAStateIsNotMovedAheadOfALeave(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		game := site.Connect(site.Person("North")).Create("")
		ws, _ := site.Socket()
		for _, name := range append(slices.Repeat([]string{"ping"}, 130), "watch", "leave", "watch") {
			if err := ws.Write(t.Context(), websocket.MessageText, []byte(`{"type":"`+name+`","game":"`+game+`"}`)); err != nil {
				t.Fatal(err)
			}
		}
		synctest.Wait()
		testbed.Nth[*protocol.State](testbed.Listen(t, ws, anonymous), 1)
	})
}

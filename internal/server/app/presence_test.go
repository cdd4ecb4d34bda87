package app_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

func wantNeverAway(t *testing.T, watcher *testbed.Client, since int) {
	t.Helper()
	for _, presence := range testbed.All[*protocol.Presence](watcher)[since:] {
		if !presence.Online.X {
			t.Errorf("X was shown as away: %+v", presence)
		}
	}
}

func TestAPlayerStaysOnlineWhenOneOfTwoTabsCloses(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, game := site.Pair("")
		tab := site.Connect(x.Identity)
		tab.Do("watch", game, "")
		tab.AwaitPresence(game, true, true, 0)
		x.Move(game, 0, 0)
		o.Move(game, 1, 1)
		tab.Move(game, 2, 2)

		x.Close()
		time.Sleep(time.Minute)
		wantNeverAway(t, o, 0)
		tab.Close()
		o.AwaitPresence(game, false, true, 0)
	})
}

func TestAHalfOpenSocketIsDroppedWhileItsPlayerPlaysOn(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		north, o := site.Person("North"), site.Connect(site.Person("South"))
		game := o.Create(`"X":"open","O":"me"`)
		old, _ := site.Socket(north.Header())
		if err := old.Write(t.Context(), websocket.MessageText, []byte(`{"type":"join","game":"`+game+`"}`)); err != nil {
			t.Fatal(err)
		}
		o.AwaitPresence(game, true, true, 0)
		seated := len(testbed.All[*protocol.Presence](o))

		began := time.Now()
		x := site.Connect(north)
		want(t, "X's games", x.Welcome.Games, []string{game})
		x.Do("watch", game, "")
		x.Move(game, 1, 1)
		want(t, "the wait to move", time.Since(began), 0)

		time.Sleep(time.Minute)
		want(t, "connections", site.Metric("tictactoe_connections"), 2)
		wantNeverAway(t, o, seated)
	})
}

func TestAGameWaitsForAPlayerWhoIsAway(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		host := site.Connect(site.Person("North"))
		game := host.Create("")
		host.Close()
		time.Sleep(5 * time.Minute)

		guest := site.Connect(site.Person("South"))
		guest.Do("join", game, "")
		guest.AwaitPresence(game, false, true, 0)
		time.Sleep(5 * time.Minute)

		host = site.Connect(host.Identity)
		host.Do("join", game, "")
		guest.AwaitPresence(game, true, true, 0)
		want(t, "the ending", ending(winForX(host, guest, game)), "WIN X line")
	})
}

func TestPresenceComesAtMostOnceASecond(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x := site.Connect(site.Person("North"))
		game := x.Create("")
		for range 25 {
			time.Sleep(100 * time.Millisecond)
			site.Connect(anonymous).Do("watch", game, "")
		}
		x.AwaitPresence(game, true, false, 25)
		time.Sleep(time.Minute)
		want(t, "presence events, at 0, 1, 2 and 3 seconds", len(testbed.All[*protocol.Presence](x)), 4)
	})
}

func TestAPlayerMayThinkForLongerThanEveryTimeout(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates a long wait, ping by ping")
	}
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, game := site.Pair("")
		time.Sleep(time.Hour)
		want(t, "the ending", ending(winForX(x, o, game)), "WIN X line")
	})
}

func TestAConnectionThatAnswersNoPingIsDroppedAfter45Seconds(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		began := time.Now()
		var pings []time.Duration
		ws, _, err := websocket.Dial(t.Context(), site.URL+"/v1/ws", &websocket.DialOptions{
			HTTPClient: site.HTTP,
			OnPingReceived: func(context.Context, []byte) bool {
				pings = append(pings, time.Since(began))
				return false
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		c := testbed.Listen(t, ws, anonymous)
		time.Sleep(44 * time.Second)
		_ = c.AwaitEnd()
		synctest.Wait()
		want(t, "the time of the drop", time.Since(began), 45*time.Second)
		want(t, "the pings", pings, []time.Duration{time.Second, 16 * time.Second, 31 * time.Second})
	})
}

package app_test

import (
	"fmt"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

const day = 24 * time.Hour

// skip lets time pass while the server is off, which costs a test nothing.
func skip(site *testbed.Embedded, d time.Duration) {
	site.Stop()
	time.Sleep(d)
	site.Start()
}

func TestGamesExpireAsleepOrNot(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		fields string
		life   time.Duration
	}{{"", day}, {`"O":"me"`, 7 * day}} {
		testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
			c := site.Connect(site.Person("North"))
			watched, asleep := c.Create(test.fields), c.Create(test.fields)
			expiry := time.Now().Add(test.life)
			skip(site, test.life-10*time.Second)

			c = site.Connect(c.Identity)
			want(t, "unfinished games, just before", c.Welcome.Games, []string{asleep, watched})
			c.Do("watch", watched, "")
			want(t, "the watched game", ending(c.Await(watched, 2)), "ABORTED  expired")
			want(t, "the time past its expiry", time.Since(expiry), 0)

			time.Sleep(time.Minute)
			want(t, "the sleeping game", ending(site.Stored(asleep)), "ABORTED  expired")
		})
	}
}

func TestAMovePutsOffExpiry(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, _, game := site.Pair("")
		skip(site, 6*day)
		site.Connect(x.Identity).Do("move", game, x.At(game, 0, 0))
		skip(site, 6*day)
		synctest.Wait()
		want(t, "the status on day 12", site.Stored(game).Status, protocol.Play)
		skip(site, day)
		synctest.Wait()
		want(t, "the status on day 13", site.Stored(game).Status, protocol.Aborted)
	})
}

func liveHeap() int {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// abandon makes games of three kinds, leaves them, and lets the server come to rest.
func abandon(t *testing.T, site *testbed.Embedded, maker testbed.Identity, games int) {
	ws, _ := site.Socket(maker.Header())
	for i := range games {
		seat := []string{"open", "me", "bot:random"}[i%3]
		if err := ws.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type":"create","ref":"r","O":%q}`, seat)); err != nil {
			t.Fatal(err)
		}
		for answered := false; !answered; {
			_, data, err := ws.Read(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			event, _ := protocol.DecodeEvent(data)
			_, answered = event.(*protocol.OK)
		}
	}
	want(t, "rooms in use", site.Metric("tictactoe_rooms"), float64(games))
	ws.CloseNow()
	time.Sleep(5 * time.Second)
	want(t, "rooms left", site.Metric("tictactoe_rooms"), 0)
	synctest.Wait()
}

// Not parallel: it counts the whole process's goroutines and memory.
func TestAThousandAbandonedGamesLeaveNothingBehind(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes a thousand games")
	}
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		north := site.Person("North")
		abandon(t, site, north, 30) // fills the pools and caches
		goroutines := runtime.NumGoroutine()

		leavesAtMost := func(allowed, thousands int) {
			before := liveHeap()
			for range thousands {
				abandon(t, site, north, 1000)
			}
			bytes, more := liveHeap()-before, runtime.NumGoroutine()-goroutines
			t.Logf("%d bytes and %d goroutines are left", bytes, more)
			if bytes > allowed || more > 0 {
				t.Errorf("want at most %d bytes, and no goroutine", allowed)
			}
		}

		// The runtime keeps a descriptor for each goroutine that it ever had at once.
		// Later thousands reuse those. Over three, a map that grows once does not
		// look like a leak.
		leavesAtMost(3<<20, 1)
		leavesAtMost(3*100<<10, 3)
	}, withoutLimits)
}

// Not parallel: it looks at the whole process's goroutines.
func TestNoGoroutineOutlivesTheServer(t *testing.T) {
	before := goleak.IgnoreCurrent()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	x.Move(game, 0, 0)
	x.Await(x.Create(twoHouseBots), 2)
	x.Await(x.Create(`"O":"bot:random"`), 2)
	o.Do("seek", "", "")
	site.Socket() // never reads, and so never answers the close

	site.Stop()
	for _, c := range []*testbed.Client{x, o} {
		want(t, "the close code", websocket.CloseStatus(c.AwaitEnd()), websocket.StatusServiceRestart)
	}
	goleak.VerifyNone(t, before)
}

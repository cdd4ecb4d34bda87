package app_test

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const minuteClock = `"clock":{"initialMs":60000,"incrementMs":1000}`

// ticking returns a game in which X's clock has just begun to run.
func ticking(site *testbed.Embedded) (x, o *testbed.Client, game string) {
	x, o, game = site.Pair(minuteClock)
	x.Move(game, 0, 0)
	o.Move(game, 1, 1)
	x.Await(game, 4)
	return x, o, game
}

func clocksOf(s *protocol.State) string {
	return fmt.Sprint(*s.TimeLeftMs, s.GraceMs)
}

func TestTheServerKeepsTheClocksAndEndsAGameThatNobodyFollows(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, game := ticking(site)
		time.Sleep(10 * time.Second)
		x.Move(game, 2, 2)
		want(t, "the clocks in the turn", clocksOf(o.Await(game, 5)), "{51000 60000} 0")
		for _, left := range []int{55000, 50000} {
			time.Sleep(5 * time.Second)
			late := site.Connect(anonymous)
			late.Do("watch", game, "")
			want(t, "a late arrival's clock", late.Await(game, 5).TimeLeftMs.O, left)
			want(t, "the route's", site.Stored(game).TimeLeftMs.O, left)
			late.Close()
		}

		x.Close()
		o.Close()
		time.Sleep(49999 * time.Millisecond)
		want(t, "the status with 1 ms left", site.Stored(game).Status, protocol.Play)
		time.Sleep(2 * time.Millisecond)
		want(t, "the ending", ending(site.Stored(game))+clocksOf(site.Stored(game)), "WIN X time{51000 0} 0")
	})
}

func TestNoClockPaysForAnOutage(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		_, _, game := ticking(site)
		time.Sleep(50 * time.Second)
		skip(site, time.Hour)
		want(t, "the clocks after a restart", clocksOf(site.Stored(game)), "{60000 60000} 15000")
		time.Sleep(74 * time.Second)
		want(t, "the status at 74 s", site.Stored(game).Status, protocol.Play)
		time.Sleep(2 * time.Second)
		want(t, "the ending, with nobody there", ending(site.Stored(game)), "WIN O time")
	})
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, game := ticking(site)
		time.Sleep(50 * time.Second)
		if err := os.Rename(site.Config.Database, site.Config.Database+".away"); err != nil {
			t.Skip("an open file cannot be moved here")
		}
		x.Refused(protocol.Unavailable, "move", game, x.At(game, 2, 2))
		time.Sleep(5 * time.Minute)
		if err := os.Rename(site.Config.Database+".away", site.Config.Database); err != nil {
			t.Fatal(err)
		}
		time.Sleep(10 * time.Second)
		x.Move(game, 2, 2)
		want(t, "the clocks after failed saves", *o.Await(game, 5).TimeLeftMs, protocol.Sides[int]{X: 61000, O: 60000})
	})
}

func TestMeasuredLagIsForgivenUpToHalfASecond(t *testing.T) {
	t.Parallel()
	for lag, left := range map[time.Duration]int{300 * time.Millisecond: 58300, 2 * time.Second: 58500} {
		testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
			north := site.Person("North")
			ws, _, err := websocket.Dial(t.Context(), site.URL+"/v1/ws", &websocket.DialOptions{
				HTTPClient: site.HTTP, HTTPHeader: map[string][]string{"Authorization": {"Bearer " + north.Token}},
				OnPingReceived: func(context.Context, []byte) bool { time.Sleep(lag); return true },
			})
			if err != nil {
				t.Fatal(err)
			}
			device := testbed.Listen(t, ws, north)
			game := device.Create(`"O":"me",` + minuteClock)
			time.Sleep(5 * time.Second)
			device.Move(game, 0, 0)
			device.Move(game, 1, 1)
			time.Sleep(3 * time.Second)
			device.Move(game, 2, 2)
			want(t, "X's clock", device.Await(game, 4).TimeLeftMs.X, left)
		})
	}
}

func TestATakebackThatCrossesAReplyLeavesEveryoneAgreeing(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, withoutLimits)
	for range 10 {
		x, o, game := site.Pair("")
		x.Move(game, 0, 0)
		asked, replied := x.Begin("offer", game, `"seq":3,"what":"takeback"`), o.Begin("move", game, `"seq":3,"x":1,"y":1`)
		asked()
		replied()
		o.Refused(protocol.Stale, "accept", game, `"what":"takeback"`)
		stored := site.Stored(game)
		want(t, "the game", fmt.Sprint(stored.Moves, stored.Turn, stored.Offers), "[{0 0} {1 1}] X []")
		want(t, "X's picture", x.Await(game, stored.Seq), stored)
		want(t, "O's picture", o.Await(game, stored.Seq), stored)
	}
}

func TestAHouseBotTakesBackAndDeclinesADraw(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x := site.Connect(site.Person("North"))
	game := x.Create(`"O":"bot:nightmare",` + minuteClock)
	x.Move(game, 0, 0)
	x.Await(game, 4)
	x.Do("offer", game, `"seq":4,"what":"draw"`)
	want(t, "after the draw offer", fmt.Sprint(x.Await(game, 6).Status, x.Await(game, 6).Offers), "PLAY[]")
	x.Do("offer", game, `"seq":6,"what":"takeback"`)
	want(t, "moves after the takeback", x.Await(game, 8).Moves, []rules.Cell{})
	x.Move(game, 2, 2)
	want(t, "moves after playing on", x.Await(game, 10).Moves, []rules.Cell{{X: 2, Y: 2}, {X: 1, Y: 1}})
}

// matched returns the two sides of a game between strangers.
func matched(a, b *testbed.Client, fields string) (x, o *testbed.Client, game string) {
	a.Do("seek", "", fields)
	game = b.Do("seek", "", fields)
	if b.Await(game, 1); a.Await(game, 1).Players.X.ID == a.Player.ID {
		return a, b, game
	}
	return b, a, game
}

func TestAStrangerWhoNeverMovesOrLeavesIsNotWaitedFor(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates a long wait, ping by ping")
	}
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		north, south := site.Connect(site.Person("North")), site.Connect(site.Person("South"))
		x, _, game := matched(north, south, "")
		x.Move(game, 0, 0)
		time.Sleep(30 * time.Second)
		want(t, "with no first move", ending(x.Await(game, 3)), "ABORTED  abandoned")

		x, o, game := matched(north, south, "")
		x.Move(game, 0, 0)
		o.Move(game, 1, 1)
		o.Close()
		time.Sleep(50 * time.Second)
		o = site.Connect(o.Identity)
		o.Do("join", game, "")
		o.Do("leave", game, "") // and the minute begins again
		time.Sleep(5 * time.Second)
		x.Close() // which does not begin it again
		time.Sleep(40 * time.Second)
		x = site.Connect(x.Identity)
		want(t, "retryMs", x.Refused(protocol.NotAllowed, "claim", game, "").RetryMs, 15000)
		time.Sleep(time.Hour)
		want(t, "rooms, with nobody there", site.Metric("tictactoe_rooms"), 0)
		x.Do("claim", game, "")
		want(t, "after the claim", ending(site.Stored(game)), "WIN X abandoned")
	})
}

func TestPlayersAndSpectatorsChatApart(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, game := site.Pair("")
		fan, quiet := site.Connect(site.Person("Fan")), site.Connect(anonymous)
		fan.Do("watch", game, "")
		quiet.Do("watch", game, "")
		x.Do("chat", game, `"text":"<b>hi</b> 🦊 שלום"`)
		fan.Do("chat", game, `"text":"take the centre"`)
		quiet.Refused(protocol.Unauthorized, "chat", game, `"text":"hi"`)
		for _, text := range []string{`""`, `" "`, `"\u001b[2J"`, `"a\nb"`, fmt.Sprintf(`"%0201d"`, 0)} {
			x.Refused(protocol.BadRequest, "chat", game, `"text":`+text)
		}
		time.Sleep(time.Second)
		for c, heard := range map[*testbed.Client]string{
			x: "North <b>hi</b> 🦊 שלום", o: "North <b>hi</b> 🦊 שלום", fan: "Fan take the centre", quiet: "Fan take the centre",
		} {
			lines := testbed.All[*protocol.ChatLine](c)
			want(t, "what "+c.Player.Name+" heard", fmt.Sprint(len(lines), lines[0].From.Name, " ", lines[0].Text), "1"+heard)
		}

		for range 5 {
			x.Do("chat", game, `"text":"again"`)
		}
		want(t, "retryMs", site.Connect(x.Identity).Refused(protocol.Limited, "chat", game, `"text":"again"`).RetryMs, 1000)
	})
}

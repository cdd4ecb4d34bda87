package app_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	twoHouseBots = `"X":"bot:random","O":"bot:random"`
	longGame     = `"width":10,"height":10,"lineLength":10`
)

func TestTheHouseBotJoinsPlaysAndAcceptsARematch(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x := site.Connect(site.Person("North"))
	game := x.Create(`"O":"bot:random"`)
	x.Move(game, 1, 1)
	x.Await(game, 4)
	x.Do("resign", game, "")
	x.Do("offer", game, `"seq":5,"what":"rematch"`)

	old := x.AwaitState(game, "the rematch", func(s *protocol.State) bool { return s.Rematch != "" })
	rematch := x.Await(old.Rematch, 2)
	want(t, "who began the rematch", fmt.Sprint(rematch.Players.X.Name, len(rematch.Moves)), "random1")
	x.AwaitPresence(old.Rematch, true, true, 0)
}

func TestAHouseBotKeepsNoRoomAwakeAndIsBackWhenItWakes(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x := site.Connect(site.Person("North"))
		game := x.Create(`"O":"bot:random",` + longGame)
		x.Await(game, 2)
		x.Do("leave", game, "")
		synctest.Wait()
		want(t, "rooms while the bot waits", site.Metric("tictactoe_rooms"), 0)

		x.Do("move", game, `"seq":2,"x":0,"y":0`)
		synctest.Wait()
		want(t, "moves", len(site.Stored(game).Moves), 2)
		want(t, "rooms after its reply", site.Metric("tictactoe_rooms"), 0)
	})
}

func TestTwoBotsMoveOnceEachPaceWithNobodyWatching(t *testing.T) {
	t.Parallel()
	for fields, moves := range map[string]int{"": 5, `,"paceMs":250`: 20} {
		testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
			c := site.Connect(site.Person("North"))
			game := c.Create(twoHouseBots + "," + longGame + fields)
			c.Close()
			time.Sleep(5100 * time.Millisecond)
			want(t, "moves in 5.1 s", len(site.Stored(game).Moves), moves)
			time.Sleep(2 * time.Minute)
			want(t, "the game is over", site.Stored(game).Status.Over(), true)
			want(t, "rooms", site.Metric("tictactoe_rooms"), 0)
		})
	}
}

func TestAConnectedBotIsChallenged(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, identity := site.Connect(site.Person("North")), site.Bot("mine")
		x.Refused(protocol.NotFound, "create", "", `"O":"bot:mine"`)
		bot := site.Connect(identity)

		joined := x.Create(`"O":"bot:mine","width":4`)
		want(t, "the challenge", testbed.Nth[*protocol.Challenge](bot, 0), &protocol.Challenge{
			Game: joined, Mark: rules.O, Variant: rules.Variant{Width: 4, Height: 3, LineLength: 3},
		})
		site.Connect(site.Person("Stranger")).Refused(protocol.GameFull, "join", joined, "")
		bot.Do("join", joined, "")
		bot.Do("resign", joined, `"detail":"out of memory"`)
		want(t, "the forfeit", ending(x.Await(joined, 3))+" "+site.Stored(joined).Detail, "WIN X forfeit out of memory")

		declined := x.Create(`"O":"bot:mine"`)
		bot.Do("decline", declined, `"what":"challenge"`)
		want(t, "a declined game", ending(x.Await(declined, 2)), "ABORTED  cancelled")

		ignored := x.Create(`"O":"bot:mine"`)
		x.Close()
		time.Sleep(29 * time.Second)
		want(t, "an ignored game at 29 s", site.Stored(ignored).Status, protocol.Waiting)
		time.Sleep(2 * time.Second)
		want(t, "an ignored game at 31 s", ending(site.Stored(ignored)), "ABORTED  cancelled")
	})
}

func TestAChallengeOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, bot := site.Connect(site.Person("North")), site.Connect(site.Bot("mine"))
		answered, ignored := x.Create(`"O":"bot:mine"`), x.Create(`"O":"bot:mine"`)
		site.Stop()
		time.Sleep(time.Minute)
		site.Start()

		time.Sleep(44 * time.Second) // 15 s of grace, and 30 s anew
		bot = site.Connect(bot.Identity)
		want(t, "the repeated challenge", testbed.Nth[*protocol.Challenge](bot, 1).Game, answered)
		bot.Do("join", answered, "")
		time.Sleep(2 * time.Second)
		want(t, "the ignored game", ending(site.Stored(ignored)), "ABORTED  cancelled")
	})
}

func TestBotsAreListed(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	site.Bot("absent")
	site.Connect(site.Bot("mine"))
	var list struct {
		Bots []struct {
			Name  string
			House bool
		}
	}
	site.Get("/v1/bots", &list)
	want(t, "bots", fmt.Sprint(list.Bots), "[{random true} {easy true} {casual true} {medium true} {hard true} {nightmare true} {mine false}]")
}

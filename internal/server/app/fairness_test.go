package app_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestASilentSeekerIsMatchedOnlyOnceTheyAnswerAgain(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		asleep := site.Person("Asleep")
		ws, _ := site.Socket(asleep.Header())
		if err := ws.Write(t.Context(), websocket.MessageText, []byte(`{"type":"seek"}`)); err != nil {
			t.Fatal(err)
		}
		time.Sleep(4 * time.Second)
		awake := site.Connect(site.Person("Awake"))
		want(t, "the match", awake.Do("seek", "", ""), "")
		time.Sleep(3 * time.Second)
		want(t, "games while one is silent", len(testbed.All[*protocol.State](awake)), 0)

		woken := testbed.Listen(t, ws, asleep)
		want(t, "the match", testbed.Nth[*protocol.State](woken, 0).Game, testbed.Nth[*protocol.State](awake, 0).Game)
	})
}

func TestAQuietSeekerWhoAnswersPingsIsMatchedAtOnce(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		site.Connect(site.Person("Patient")).Do("seek", "", "")
		time.Sleep(40 * time.Second)
		if site.Connect(site.Person("Late")).Do("seek", "", "") == "" {
			t.Error("there was no match")
		}
	})
}

func TestASeekerInATimedGameIsMatchedOnlyAfterIt(t *testing.T) {
	for _, timer := range []string{`"clock":{"initialMs":60000}`, `"moveMs":60000`} {
		testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
			north := site.Person("North")
			seeking, playing := site.Connect(north), site.Connect(north)
			seeking.Do("seek", "", "")
			game := site.Connect(site.Person("Friend")).Create(timer)
			playing.Do("join", game, "")

			first, second := site.Connect(site.Person("First")), site.Connect(site.Person("Second"))
			want(t, "the first stranger's match", first.Do("seek", "", ""), "")
			second.Do("seek", "", "")
			want(t, "the strangers' game", testbed.Nth[*protocol.State](first, 0).Game, testbed.Nth[*protocol.State](second, 0).Game)

			third := site.Connect(site.Person("Third"))
			third.Do("seek", "", "")
			time.Sleep(10 * time.Second)
			want(t, "matches during the game", len(testbed.All[*protocol.State](seeking)), 0)
			playing.Do("resign", game, "")
			want(t, "the match after it", testbed.Nth[*protocol.State](seeking, 0).Game, testbed.Nth[*protocol.State](third, 0).Game)
		})
	}
}

func TestAPersonWhoSeeksInTwoTabsGetsOneGame(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		north := site.Person("North")
		site.Connect(north).Do("seek", "", "")
		site.Connect(north).Do("seek", "", `"width":4`)
		time.Sleep(time.Second)
		want(t, "the first is matched", site.Connect(site.Person("First")).Do("seek", "", "") != "", true)
		want(t, "the second's match", site.Connect(site.Person("Second")).Do("seek", "", `"width":4`), "")
	})
}

func TestARematchOfferEndsWhenItsMakerLeaves(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, game := site.Pair("")
		x.Do("resign", game, "")
		x.Do("offer", game, `"what":"rematch","seq":3`)
		x.Close()
		o.AwaitPresence(game, false, true, 0)
		o.Refused(protocol.Stale, "accept", game, `"what":"rematch"`)
		want(t, "the offers", len(o.Await(game, 5).Offers), 0)

		// To offer is to follow, so a program need not watch first.
		x = site.Connect(x.Identity)
		x.Do("offer", game, `"what":"rematch","seq":3`)
		time.Sleep(time.Minute)
		o.Do("accept", game, `"what":"rematch"`)
		x.Await(site.Stored(game).Rematch, 1)
	})
}

func TestARematchOfferEndsWhenItsMakerIsSilentOrBusy(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, game := site.Pair("")
		x.Do("resign", game, "")
		x.Do("offer", game, `"what":"rematch","seq":3`)
		site.Connect(x.Identity).Create(`"O":"me","clock":{"initialMs":60000}`)
		want(t, "offers once its maker is busy", len(o.Await(game, 5).Offers), 0)

		silent, _ := site.Socket(o.Header())
		if err := silent.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type":"offer","game":%q,"what":"rematch","seq":5}`, game)); err != nil {
			t.Fatal(err)
		}
		want(t, "offers at first", len(x.Await(game, 6).Offers), 1)
		time.Sleep(4 * time.Second)
		x.Refused(protocol.Stale, "accept", game, `"what":"rematch"`)
	})
}

func TestADeclinedOfferIsRememberedThroughARestart(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	x.Do("offer", game, `"what":"draw","seq":2`)
	o.Do("decline", game, `"what":"draw"`)
	site.Stop()
	site.Start()
	x = site.Connect(x.Identity)
	x.Refused(protocol.NotAllowed, "offer", game, `"what":"draw","seq":4`)
	x.Do("move", game, `"seq":4,"x":0,"y":0`)
	x.Do("offer", game, `"what":"draw","seq":5`)
	x.Do("withdraw", game, `"what":"draw"`)
}

func TestAGameThatEndsBeforeBothHaveMovedChangesNoRating(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	north, south := site.Connect(site.Person("North")), site.Connect(site.Person("South"))
	north.Do("seek", "", `"clock":{"initialMs":0,"incrementMs":2000}`)
	game := south.Do("seek", "", `"clock":{"initialMs":0,"incrementMs":2000}`)
	want(t, "the clocks", *south.Await(game, 1).TimeLeftMs, protocol.Sides[int]{X: 2000, O: 2000})
	south.Do("resign", game, "")
	want(t, "rated", site.Stored(game).Rated, false)

	south.Do("offer", game, `"what":"rematch","seq":2`)
	north.Do("accept", game, `"what":"rematch"`)
	rematch := site.Stored(game).Rematch
	want(t, "the rematch is rated", site.Stored(rematch).Rated, true)
	south.Do("offer", rematch, `"what":"draw","seq":1`)
	north.Do("accept", rematch, `"what":"draw"`)

	var board struct{ Ratings []any }
	site.Get("/v1/leaderboard", &board)
	want(t, "ratings", len(board.Ratings), 0)
}

func TestStoppingATournamentCountsNoErrorAndNoGame(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		maker, guest := site.Person("Maker"), site.Connect(site.Bot("guest"))
		id := site.StartTournament(maker, `"entrants":["easy","random","guest"],"paceMs":5000,"concurrency":6`).ID
		late := testbed.Nth[*protocol.Challenge](guest, 0)
		time.Sleep(time.Second)
		want(t, "the stop", site.Request(http.MethodPost, "/v1/tournaments/"+id+"/stop", "", maker.Header()).Status, http.StatusOK)
		guest.Refused(protocol.NotPlaying, "join", late.Game, "")
		time.Sleep(10 * time.Second)

		want(t, "games", site.Metric("tictactoe_games_total"), 0)
		for _, code := range []protocol.Code{protocol.NotPlaying, protocol.Stale, protocol.Unavailable} {
			want(t, string(code), site.Metric(fmt.Sprintf(`tictactoe_errors_total{code=%q}`, code)), 0)
		}
	})
}

func TestALogNeverHoldsAWholeGameID(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, _, game := site.Pair("")
	if err := os.Rename(site.Config.Database, site.Config.Database+".moved"); err != nil {
		t.Skip(err)
	}
	x.Refused(protocol.Unavailable, "move", game, x.At(game, 0, 0))
	want(t, "the log names the game", strings.Contains(site.Log(), "game="+game[:8]), true)
	want(t, "the log has its id", strings.Contains(site.Log(), game), false)
}

func TestATournamentWhoseHostHasGoneStopsBeforeItsEnginesForfeit(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		engine := site.Connect(site.Bot("mine"))
		id := site.StartTournament(site.Person("Maker"), `"entrants":["easy","mine"],"hosted":[1],"thinkMs":5000`).ID
		engine.Do("join", testbed.Nth[*protocol.Challenge](engine, 0).Game, "")
		time.Sleep(5 * time.Second)
		want(t, "the status with the host there", site.Tournament(id).Status, "RUNNING")
		engine.Close()
		time.Sleep(time.Minute)
		want(t, "the status", site.Tournament(id).Status, "STOPPED")
		want(t, "results", site.Tournament(id).Games, 0)
	})
}

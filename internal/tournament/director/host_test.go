package director_test

import (
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

const hostedMatch = `"entrants":["easy","mine"],"hosted":[1],"games":2`

func TestMain(m *testing.M) {
	testbed.Main(m)
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// readUntil reads a socket up to the first event of a type. Between calls nothing
// reads it, so it answers no ping.
func readUntil[E protocol.Event](t *testing.T, ws *websocket.Conn) E {
	t.Helper()
	for {
		_, data, err := ws.Read(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		event, _ := protocol.DecodeEvent(data)
		if found, ok := event.(E); ok {
			return found
		}
	}
}

// startAndFallSilent has a hosted bot sit down to its first game, and then read no more.
func startAndFallSilent(t *testing.T, site *testbed.Embedded, bot testbed.Identity) (ws *websocket.Conn, id, game string) {
	ws, _ = site.Socket(bot.Header())
	readUntil[*protocol.Welcome](t, ws)
	id = site.StartTournament(site.Person("Maker"), hostedMatch).ID
	game = readUntil[*protocol.Challenge](t, ws).Game
	if err := ws.Write(t.Context(), websocket.MessageText, []byte(`{"type":"join","game":"`+game+`"}`)); err != nil {
		t.Fatal(err)
	}
	readUntil[*protocol.State](t, ws)
	return ws, id, game
}

func wantNoResults(t *testing.T, site *testbed.Embedded, id string, status tournament.Status) {
	t.Helper()
	var live struct{ Games []protocol.State }
	site.Get("/v1/games?live=true&tournament="+id, &live)
	report := site.Tournament(id)
	want(t, "the status", report.Status, status)
	want(t, "results", report.Games, 0)
	want(t, "games in play", len(live.Games), 0)
}

func TestASilentHostsGamesAreCancelledAndPlayedWhenItIsBack(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		ws, id, first := startAndFallSilent(t, site, site.Bot("mine"))
		time.Sleep(14 * time.Second)
		want(t, "the game's ending", site.Stored(first).Reason, protocol.ReasonCancelled)
		wantNoResults(t, site, id, tournament.Running)

		again := readUntil[*protocol.Challenge](t, ws).Game
		want(t, "the new game", site.Stored(again).Status, protocol.Waiting)
		want(t, "its seat", site.Stored(again).Players.X.ID, site.Stored(first).Players.X.ID)
	})
}

func TestASilentHostIsAwaitedForTenMinutes(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		_, id, _ := startAndFallSilent(t, site, site.Bot("mine"))
		time.Sleep(9*time.Minute + 50*time.Second)
		wantNoResults(t, site, id, tournament.Running)
		time.Sleep(20 * time.Second)
		wantNoResults(t, site, id, tournament.Stopped)
	})
}

func TestAHostThatClosesItsSocketCanComeBackBrieflyAndIsThenGivenUp(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		bot := site.Bot("mine")
		ws, id, _ := startAndFallSilent(t, site, bot)
		_ = ws.CloseNow()
		time.Sleep(10 * time.Second)
		wantNoResults(t, site, id, tournament.Running)

		back := site.Connect(bot)
		back.Do("join", testbed.Nth[*protocol.Challenge](back, 0).Game, "")
		back.Close()
		time.Sleep(20 * time.Second)
		wantNoResults(t, site, id, tournament.Stopped)
	})
}

package app_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestAGameAsItsMessages(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	winForX(x, o, game)

	frames := slices.DeleteFunc(x.Frames(), func(f string) bool { return strings.Contains(f, `"presence"`) })
	text := strings.NewReplacer(game, "G", x.Player.ID, "N", o.Player.ID, "S").Replace(strings.Join(frames, "\n"))
	const (
		board = `"width":3,"height":3,"lineLength":3,"players":{"X":{"id":"N","name":"North","bot":false},"O":`
		south = `{"id":"S","name":"South","bot":false}},"creator":"N",`
		empty = `"board":[["","",""],["","",""],["","",""]],"moves":[],`
	)
	want(t, "X's events", text, `{"type":"welcome","player":{"id":"N","name":"North","bot":false},"games":[]}
{"type":"state","game":"G","seq":1,`+board+`null},"creator":"N",`+empty+`"status":"WAITING","offers":[]}
{"type":"ok","ref":"r1","game":"G"}
{"type":"state","game":"G","seq":2,`+board+south+empty+`"status":"PLAY","turn":"X","offers":[]}
{"type":"turn","game":"G","seq":3,"mark":"X","x":0,"y":0,"turn":"O"}
{"type":"ok","ref":"r2"}
{"type":"turn","game":"G","seq":4,"mark":"O","x":0,"y":1,"turn":"X"}
{"type":"turn","game":"G","seq":5,"mark":"X","x":1,"y":0,"turn":"O"}
{"type":"ok","ref":"r3"}
{"type":"turn","game":"G","seq":6,"mark":"O","x":1,"y":1,"turn":"X"}
{"type":"state","game":"G","seq":7,`+board+south+`"board":[["X","X","X"],["O","O",""],["","",""]],`+
		`"moves":[[0,0],[0,1],[1,0],[1,1],[2,0]],"status":"WIN","offers":[],"winner":"X","reason":"line",`+
		`"line":[[0,0],[1,0],[2,0]]}
{"type":"ok","ref":"r4"}`)
}

func TestSuccessWithoutARefIsSilent(t *testing.T) {
	t.Parallel()
	x, _, game := testbed.Serve(t).Pair("")
	x.Write(fmt.Sprintf(`{"type":"move","game":%q,"seq":2,"x":1,"y":1}`, game))
	x.Await(game, 3)
	x.Do("watch", game, "")
	want(t, "answers, to create and watch", len(testbed.All[*protocol.OK](x)), 2)
}

func TestARematchSwapsSidesAndTakesEveryoneAlong(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair(`"width":4,"public":true`)
	spectator := site.Connect(anonymous)
	spectator.Do("watch", game, "")
	winForX(x, o, game)

	x.Do("offer", game, `"seq":7,"what":"rematch"`)
	o.Do("decline", game, `"what":"rematch"`)
	x.Do("offer", game, `"seq":7,"what":"rematch"`)
	o.Do("accept", game, `"what":"rematch"`)
	rematch := site.Stored(game).Rematch
	o.Move(rematch, 3, 2)

	for _, c := range []*testbed.Client{x, o, spectator} {
		want(t, "the rematch", c.Await(rematch, 2), site.Stored(rematch))
	}
	state := site.Stored(rematch)
	want(t, "the rematch", fmt.Sprint(state.Players.X.Name, state.Width, state.Public, state.RematchOf),
		fmt.Sprint("South", 4, true, game))
	testbed.Eventually(t, "the old room sleeps", func() bool { return site.Metric("tictactoe_rooms") == 1 })
}

func TestAMoveThatIsSentAgainIsPlayedOnce(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	move := x.At(game, 1, 1)
	x.Do("move", game, move)
	o.Move(game, 0, 0)
	site.Stop()
	site.Start()

	site.Connect(x.Identity).Do("move", game, move)
	want(t, "moves", site.Stored(game).Moves, []rules.Cell{{X: 1, Y: 1}, {X: 0, Y: 0}})
}

func TestOfThreeMovesOnOneBoardOneIsPlayed(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	x.Do("move", game, `"seq":2,"x":0,"y":0`)
	x.Refused(protocol.Stale, "move", game, `"seq":2,"x":1,"y":0`)
	o.Move(game, 1, 1)
	x.Refused(protocol.Stale, "move", game, `"seq":2,"x":2,"y":0`) // though it is X's turn again
	want(t, "moves", len(site.Stored(game).Moves), 2)
}

func TestOfTwentyWhoJoinAtOnceOneIsSeated(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	game := site.Connect(site.Person("Host")).Create("")
	var guests []*testbed.Client
	for i := range 20 {
		guests = append(guests, site.Connect(site.Person(fmt.Sprint("Guest ", i))))
	}
	var answers []func() protocol.Event
	for _, guest := range guests {
		answers = append(answers, guest.Begin("join", game, ""))
	}

	var seated []string
	for i, answer := range answers {
		if refusal, refused := answer().(*protocol.Error); !refused {
			seated = append(seated, guests[i].Player.Name)
		} else if refusal.Code != protocol.GameFull || !strings.Contains(refusal.Message, "watch") {
			t.Errorf("guest %d got %+v", i, *refusal)
		}
	}
	want(t, "who got a seat", seated, []string{site.Stored(game).Players.O.Name})
}

func TestTheSameKeyGivesTheSameGame(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	north := site.Person("North")
	first, second := site.Connect(north), site.Connect(north)
	a, b := first.Begin("create", "", `"key":"k"`), second.Begin("create", "", `"key":"k"`)
	game := a().(*protocol.OK).Game
	want(t, "the second connection's game", b().(*protocol.OK).Game, game)

	first.Do("resign", game, "")
	want(t, "the game, once over", second.Create(`"key":"k"`), game)
	if other := site.Connect(site.Person("South")).Create(`"key":"k"`); other == game {
		t.Error("another player's key gave the same game")
	}
	if !regexp.MustCompile(`^[0-9a-f]{8}-[0-9a-f]{4}-4`).MatchString(game) {
		t.Errorf("%s is not a random UUID", game)
	}
}

func TestTwoPeopleShareADevice(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	device := site.Connect(site.Person("North"))
	game := device.Create(`"X":"me","O":"me","names":{"O":" Kid "},"opening":[[1,1]]`)
	device.Move(game, 0, 0)
	device.Do("resign", game, "")
	want(t, "the ending", ending(site.Stored(game)), "WIN O resign")

	device.Do("offer", game, `"seq":3,"what":"rematch"`)
	rematch := device.Await(site.Stored(game).Rematch, 1)
	want(t, "the rematch", fmt.Sprintf("%s %s %v", rematch.Players.X.Name, rematch.Players.O.Name, rematch.Moves),
		"Kid North [{1 1}]")
}

func TestRandomSidesGivesBoth(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	c := site.Connect(site.Person("North"))
	seen := map[bool]bool{}
	for i := 0; i < 64 && len(seen) < 2; i++ {
		seen[c.Await(c.Create(`"randomSides":true`), 1).Players.X == nil] = true
	}
	want(t, "different sides", len(seen), 2)
}

func TestSeekersOfTheSameBoardAreMatched(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	const big = `"width":10,"height":10,"lineLength":5`
	connect := func(name string) *testbed.Client { return site.Connect(site.Person(name)) }

	gone := connect("Gone")
	gone.Do("seek", "", big)
	gone.Close()
	testbed.Eventually(t, "the connection ends", func() bool { return site.Metric("tictactoe_connections") == 0 })
	fickle := connect("Fickle")
	fickle.Do("seek", "", big)
	fickle.Do("seek", "", `"width":4`)
	fickle.Do("unseek", "", "")

	north := connect("North")
	want(t, "a match with nobody waiting", north.Do("seek", "", big)+north.Do("seek", "", `"width":4`), "")
	want(t, "a match with oneself", site.Connect(north.Identity).Do("seek", "", big), "")
	south := connect("South")
	want(t, "a match for another board", south.Do("seek", "", ""), "")
	south.Do("unseek", "", `"width":3`)

	game := south.Do("seek", "", big)
	state := north.Await(game, 1)
	want(t, "the match", fmt.Sprint(state.Status, state.Variant, state.Public, state.Matched), "PLAY10×10, 5 in a row true true")
	want(t, "South's picture", south.Await(game, 1), state)
	want(t, "a match with someone who has one", fickle.Do("seek", "", `"width":4`)+fickle.Do("seek", "", ""), "")
}

func TestLeavingStopsEventsAndKeepsTheSeat(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	o.Do("leave", game, "")
	o.Do("leave", game, "")
	x.Move(game, 1, 1)
	o.Do("ping", "", "")
	want(t, "O's seq", o.Await(game, 1).Seq, 2)
	o.Do("join", game, "")
	o.Move(game, 0, 0)
}

func TestANewNameReachesTheOpponent(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	site.Request("PATCH", "/v1/me", `{"name":"Polaris"}`, x.Header())
	o.AwaitState(game, "the name", func(s *protocol.State) bool { return s.Players.X.Name == "Polaris" })

	other := o.Create("")
	x.Do("join", other, "")
	want(t, "the name at a new seat", o.Await(other, 2).Players.O.Name, "Polaris")
}

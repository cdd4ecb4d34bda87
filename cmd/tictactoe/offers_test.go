package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestClocksOffersAndChatInTheTerminal(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	x := begin(t, homeAt(t.TempDir()), "play", server.URL, "--name=North", "--clock=10m+2s")
	game := x.expect(`/g/(\S+)\n`)
	o := site.Connect(site.Person("South"))
	o.Do("join", game, "")
	x.expect("Time left: North 10:00, South 10:00")

	x.answer("your move:", "takeback")
	x.answer("You have made no move to take back.", "claim")
	x.answer("Only a game against a stranger", "say hello 🦊")
	if line := testbed.Nth[*protocol.ChatLine](o, 0); line.Text != "hello 🦊" {
		t.Errorf("South heard %+v", line)
	}
	x.answer("North says: hello 🦊", "1 1")
	x.answer("Waiting for South", "Takeback")
	o.Await(game, 4)
	o.Do("accept", game, `"what":"takeback"`)
	x.answer("Taken back.", "draw")
	o.Await(game, 6)
	o.Do("decline", game, `"what":"draw"`)
	x.expect("South declined the draw.")
	o.Do("offer", game, `"seq":7,"what":"draw"`)
	x.answer(`South offers a draw. Enter "accept"`, "1 1")
	o.Move(game, 1, 1)
	o.Do("offer", game, `"seq":10,"what":"draw"`)
	o.Do("offer", game, `"seq":10,"what":"takeback"`)
	x.answer("South asks to take back", "accept")
	x.answer("Two offers are open", "accept draw")
	x.answer("The players agreed on a draw.\ncat's game\nPlay again?", "yes")

	o.Await(game, 14)
	o.Do("accept", game, `"what":"rematch"`)
	o.Do("resign", site.Stored(game).Rematch, "")
	x.expect("North wins\nScore: South 0.5, North 1.5")
}

func TestAPlayerMovesToTheTerminalAndLosesOnTime(t *testing.T) {
	t.Parallel()
	server, home := testbed.Start(t), homeAt(t.TempDir())
	site := testbed.Visit(t, server.URL)
	phone, o, game := site.Pair(`"clock":{"initialMs":1}`)
	newer := phone.Create("")
	phone.Do("leave", game, "")
	o.Do("chat", game, `"text":"still there?"`)
	var link struct{ Code, URL string }
	if err := json.Unmarshal([]byte(site.Request("POST", "/v1/me/links?game="+game, "", phone.Header()).Body), &link); err != nil {
		t.Fatal(err)
	}

	x := begin(t, home, "play", link.URL)
	x.expect("You are North here too.")
	x.expect("Also unfinished: .*" + newer)
	x.answer("South says: still there?", "1 1")
	o.Move(game, 1, 1)
	x.expect("North ran out of time.\nSouth wins")
	begin(t, home, "play", server.URL+"/link").expect("add --code")
	begin(t, append(home, "TICTACTOE_TOKEN=any"), "play", link.URL).expect("unset TICTACTOE_TOKEN")
	begin(t, home, "play", server.URL, "--code", link.Code).expect("That code is wrong, used")
}

func TestOffersAreWithdrawnAndLimitedInTheTerminal(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	x := begin(t, homeAt(t.TempDir()), "play", server.URL, "--name=North")
	game := x.expect(`/g/(\S+)\n`)
	o := site.Connect(site.Person("South"))
	o.Do("join", game, "")
	x.answer("your move:", "draw")
	x.answer("North offers a draw.", "withdraw")
	x.answer("North withdrew the draw offer.", "draw")
	x.expect("You can ask again after the next move.")
	o.Do("offer", game, `"seq":4,"what":"draw"`)
	x.expect("South offers a draw.")
	o.Do("withdraw", game, `"what":"draw"`)
	x.answer("South withdrew the draw offer.", "forfeit")

	for range 3 {
		x.answer("Play again?", "yes")
		x.answer("Waiting for South to accept", "withdraw")
		x.expect("North withdrew the rematch offer.")
	}
	x.answer("Play again?", "yes")
	x.expect("Only your opponent can offer one now.")
	o.Do("offer", game, `"seq":13,"what":"rematch"`)
	x.expect("South offers a rematch.")
	o.Do("withdraw", game, `"what":"rematch"`)
	x.answer("South withdrew the rematch offer.", "no")
	x.exitsCleanly()
}

func TestTheClockFlag(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]protocol.Clock{
		"0+2": {IncrementMs: 2000}, "0s+2s": {IncrementMs: 2000}, "3+2": {InitialMs: 180_000, IncrementMs: 2000}, "30s": {InitialMs: 30_000},
		"0": {}, "0+0": {}, "-1s+2s": {}, "1m+-1": {}, "+2": {}, "inf": {},
	} {
		var got clock
		err := got.UnmarshalText([]byte(text))
		if refused := want == (protocol.Clock{}); refused != (err != nil) || !refused && *got.Clock != want {
			t.Errorf("%q gives %+v, %v; want %+v", text, got.Clock, err, want)
		}
	}
}

func TestTheTerminalExplainsATieOnTimeAndAWaitingSeek(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	x, o, game := site.Pair(`"clock":{"initialMs":1000},"opening":[[0,0],[1,0],[2,0],[1,1],[0,1],[2,1]]`)
	seeker := begin(t, append(homeAt(t.TempDir()), "TICTACTOE_TOKEN="+x.Token), "play", server.URL, "--seek")
	seeker.expect("You will not be matched while your timed game is being played")
	x.Move(game, 1, 2)
	o.Move(game, 0, 2)
	begin(t, nil, "watch", server.URL+"/g/"+game).expect("North ran out of time, but South could not have made a line.\ncat's game")
}

func TestTheTerminalSendsNoSeekAgainAfterUnavailable(t *testing.T) {
	t.Parallel()
	var seeks atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		const me = `{"type":"welcome","player":{"id":"n","name":"North"},"games":[]}`
		if r.URL.Path != "/v1/ws" {
			fmt.Fprint(w, me)
			return
		}
		ws, err := websocket.Accept(w, r, nil)
		for reply := me; err == nil; {
			var command struct{ Type, Ref string }
			err = errors.Join(ws.Write(t.Context(), websocket.MessageText, []byte(reply)), wsjson.Read(t.Context(), ws, &command))
			if command.Type == "seek" {
				seeks.Add(1)
			}
			reply = `{"type":"error","code":"unavailable","message":"Not now.","retryMs":1,"ref":"` + command.Ref + `"}`
		}
	}))
	t.Cleanup(server.Close)
	seeker := begin(t, append(homeAt(t.TempDir()), "TICTACTOE_TOKEN=any"), "play", server.URL, "--seek")
	seeker.expect("tictactoe: .*Not now.")
	if seeks.Load() != 1 {
		t.Errorf("%d seeks were sent", seeks.Load())
	}
}

package main

import (
	"encoding/json"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testbed"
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
	var link struct{ Code, URL string }
	if err := json.Unmarshal([]byte(site.Request("POST", "/v1/me/links", "", phone.Header()).Body), &link); err != nil {
		t.Fatal(err)
	}

	x := begin(t, home, "play", link.URL)
	x.expect("You are North here too.")
	x.answer("North (X), your move:", "1 1")
	o.Move(game, 1, 1)
	x.expect("North ran out of time.\nSouth wins")
	begin(t, home, "play", server.URL+"/link").expect("add --code")
	begin(t, append(home, "TICTACTOE_TOKEN=any"), "play", link.URL).expect("unset TICTACTOE_TOKEN")
	begin(t, home, "play", server.URL, "--code", link.Code).expect("That code is wrong, used")
}

package browsertest

import (
	"os/exec"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestThePageSaysTrulyHowAGameEnded(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, fan := testbed.Visit(t, server.URL), newPerson(t, "Fan")
	says := func(game, text string) {
		t.Helper()
		fan.openGame(server.URL + "/g/" + game)
		fan.sees("#detail", text)
	}

	x, o, game := site.Pair(`"clock":{"initialMs":1000},"opening":[[0,0],[1,0],[2,0],[1,1],[0,1],[2,1]]`)
	x.Move(game, 1, 2)
	o.Move(game, 0, 2)
	says(game, "North ran out of time, but South could not have made a line.")
	says(x.Create(`"clock":{"initialMs":0,"incrementMs":2000}`), "2 s a move, and unused time is kept.")

	x.Do("seek", "", "")
	game = o.Do("seek", "", "")
	says(game, "You are watching")
	x.Do("resign", game, "")
	fan.sees("#detail", "North resigned. It ended too early to be rated.")
	fan.press("More")
	fan.lacks("#rated")

	x, _, game = site.Pair("")
	x.Move(game, 1, 1)
	if output, err := exec.Command(testbed.Binary(t), "admin", "delete", "--yes", "--db", server.DB, x.Player.ID).CombinedOutput(); err != nil {
		t.Fatal(string(output), err)
	}
	says(game, "It was cancelled during play, and has no result.")
}

func TestOffersCanBeWithdrawn(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newGame(t, server.URL, server.URL)
	north.usePhone()
	offerAndWithdraw := func(button, asks, withdrawn string) {
		t.Helper()
		north.press(button)
		south.sees("#detail", asks)
		north.sees(".actions :not([aria-disabled])", "Withdraw")
		north.fitsTheScreen()
		north.press("Withdraw")
		north.sees("#detail", withdrawn)
		south.sees("#detail", withdrawn)
		south.lacks("[data-action=decline]")
	}
	north.move(1, 1)
	offerAndWithdraw("Take back", "asks to take back", "Takeback withdrawn.")
	offerAndWithdraw("Offer a draw", "offers a draw", "Draw withdrawn.")
	north.resign()
	offerAndWithdraw("Rematch", "wants a rematch", "Rematch withdrawn.")

	north.lacks(".actions [aria-disabled]")
	north.press("Rematch")
	south.sees("#detail", "wants a rematch")
	north.close()
	south.sees("#detail", "Rematch withdrawn. North has left.")
}

func TestChatAndSeeksAreNotSentAgainAfterUnavailable(t *testing.T) {
	t.Parallel()
	const refuse = `{
		const send = WebSocket.prototype.send;
		window.refusals = 0;
		WebSocket.prototype.send = function (text) {
			const {type, ref} = JSON.parse(text);
			if (type !== "chat" && type !== "seek") return send.call(this, text);
			refusals++;
			const data = JSON.stringify({type: "error", ref, code: "unavailable", message: "Not now.", retryMs: 1});
			this.dispatchEvent(new MessageEvent("message", {data}));
		};
	}; undefined`
	server := testbed.Start(t)
	north := newPerson(t, "North")
	north.visit(server.URL)
	north.start("Two on this device")
	eval[chromedp.Void](north, refuse)
	north.press("Chat")
	north.fill("#chat form input", "hello")
	north.press("Send")
	north.sees("#notice", "Not now.")
	await(north, `refusals + document.querySelector("#chat form input").value`, "1hello")

	north.visit(server.URL)
	eval[chromedp.Void](north, refuse)
	north.press("Find an opponent")
	north.sees("#notice", "Not now.")
	north.lacks("#seek-dialog")
	await(north, "refusals", 1)
}

func TestASeekerIsToldThatATimedGameHoldsThemUp(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, north := testbed.Visit(t, server.URL), newPerson(t, "North")
	south := site.Connect(site.Person("South"))
	game := south.Create(`"clock":{"initialMs":600000}`)
	north.join(server.URL + "/g/" + game)
	north.seesHeadline("South to move")
	north.visit(server.URL)
	north.press("Find an opponent")
	north.sees("#seek-paused", "You are in a timed game")
	south.Do("resign", game, "")
	north.lacks("#seek-paused")
}

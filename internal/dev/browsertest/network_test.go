package browsertest

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// newGameOverProxy is like newGame, with South behind a network that can be made to fail.
func newGameOverProxy(t *testing.T) (north, south *tab, network *testbed.Proxy) {
	t.Helper()
	server := testbed.Start(t)
	network = testbed.NewProxy(t, server.Addr)
	north, south = newGame(t, server.URL, network.URL)
	south.expectOutage()
	return north, south, network
}

// This test measures time, and so does not share the machine with the others.
func TestAWakingPageCatchesUpOverADeadSocket(t *testing.T) {
	north, south, network := newGameOverProxy(t)
	watcher := newPerson(t, "Watcher")
	watcher.openGame(south.url())

	const shown = `document.dispatchEvent(new Event("visibilitychange"))`
	// No timer runs meanwhile, which is all that a page learns of some sleeps.
	const slept = `for (const end = Date.now() + 3100; Date.now() < end; );`

	network.Freeze()
	north.move(1, 1)
	north.seesHeadline("South to move")
	wake(south, shown, "X../.../...")
	wake(watcher, shown, "X../.../...")

	south.move(2, 2)
	allSeeBoard("X../.O./...", north, south)
	network.Freeze()
	north.move(3, 3)
	north.seesHeadline("South to move")
	wake(south, slept, "X../.O./..X")
}

// wake runs a script that wakes the page, which must then show board within two seconds.
func wake(tab *tab, script, board string) {
	tab.t.Helper()
	if eval[string](tab, drawnBoard) == board {
		tab.t.Fatalf("%s saw the move before waking", tab.name)
	}
	statuses := tab.record("link-status")
	eval[chromedp.Void](tab, script)
	woke := time.Now()
	allSeeBoard(board, tab)
	if took := time.Since(woke); took > 2*time.Second {
		tab.t.Errorf("%s took %v to catch up", tab.name, took)
	}
	await(tab, statuses+`.join("|")`, "Catching up…|")
}

func TestOfOfflineTapsExactlyOneIsPlayed(t *testing.T) {
	t.Parallel()
	north, south, network := newGameOverProxy(t)
	south.usePhone()
	north.move(1, 1)
	south.seesHeadline("Your turn")

	network.Offline()
	south.sees("#link-status", "Connection lost")
	south.move(2, 2)
	south.pressElement(cellButton(3, 3))
	south.pressElement(cellButton(1, 3))
	allSeeBoard("X../.o./...", south)

	network.Online()
	allSeeBoard("X../.O./...", north, south)
	north.move(2, 1)
	south.move(3, 1)
	allSeeBoard("XXO/.O./...", north, south)
}

func TestAMoveWhoseAnswerIsLostIsPlayedOnce(t *testing.T) {
	t.Parallel()
	north, south, network := newGameOverProxy(t)
	north.move(1, 1)
	south.seesHeadline("Your turn")
	notices := south.record("notice")

	network.DropReplies()
	south.move(2, 2)
	north.move(2, 1)
	allSeeBoard("X../.o./...", south)

	// The page notices the silence by itself, and sends the move again.
	allSeeBoard("XX./.O./...", north, south)
	south.move(3, 1)
	allSeeBoard("XXO/.O./...", north, south)
	await(south, notices+`.join("|")`, "")
}

func TestASpectatorWhoMissedTheRematchGoesOnToIt(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	network := testbed.NewProxy(t, server.Addr)
	pair, watcher := newPerson(t, "Pair"), newPerson(t, "Watcher")
	watcher.expectOutage()
	pair.visit(server.URL)
	watcher.openGame(strings.Replace(pair.start("Two on this device"), server.URL, network.URL, 1))

	network.Offline()
	for range 2 {
		pair.resign()
		pair.press("Rematch")
	}
	pair.move(3, 3)
	network.Online()

	allSeeBoard(".../.../..X", watcher)
	await(watcher, "location.pathname", eval[string](pair, "location.pathname"))
}

func TestAMoveStaysPendingWhileTheServerCannotSave(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	pair := newPerson(t, "Pair")
	pair.visit(server.URL)
	pair.start("Two on this device")
	notices := pair.record("notice")

	// Answers moves as a server with a full disk does.
	eval[chromedp.Void](pair, `{
		const send = WebSocket.prototype.send;
		window.refusals = 0;
		window.recover = () => { WebSocket.prototype.send = send; };
		WebSocket.prototype.send = function (text) {
			const {type, ref} = JSON.parse(text);
			if (type !== "move") return send.call(this, text);
			refusals++;
			const data = JSON.stringify({type: "error", ref, code: "unavailable", message: "Cannot save.", retryMs: 50});
			this.dispatchEvent(new MessageEvent("message", {data}));
		};
	}`)
	pair.move(2, 2)
	await(pair, "refusals > 1", true)
	allSeeBoard(".../.x./...", pair)
	pair.sees("#link-status", "cannot save")

	eval[chromedp.Void](pair, "recover()")
	allSeeBoard(".../.X./...", pair)
	pair.awaitLive()
	await(pair, notices+`.join("|")`, "")
}

package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestADeviceWithTheWrongTimeShowsTheServersClocks(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newPerson(t, "North"), newPerson(t, "South")
	call(south, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `{
		const now = Date.now;
		globalThis.skew = 600_000;
		globalThis.Date = class extends Date { constructor() { super(Date.now()); } static now() { return now() + skew; } };
	}`})
	north.visit(server.URL)
	eval[chromedp.Void](north, `void (document.querySelector("#clock").value = "600+5")`)
	link := north.start("Play a friend")
	north.sees("#detail", "10 min each plus 5 s a move")
	south.join(link)
	north.move(1, 1)
	south.move(2, 2)
	north.move(3, 3)

	eval[chromedp.Void](south, `void (skew *= 2)`)
	for _, tab := range []*tab{north, south} {
		tab.sees(".seat.O .clock", "9:5")
	}
	south.move(1, 2)
	north.seesHeadline("Your turn")
	await(north, `document.title`, "Your turn · tictactoe")
}

func TestOnlyTheServerEndsAGameOnTime(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	x, o, game := testbed.Visit(t, server.URL).Pair(`"clock":{"initialMs":599000}`)
	x.Move(game, 0, 0)
	o.Move(game, 1, 1)
	fan := newPerson(t, "Fan")
	fan.openGame(server.URL + "/g/" + game)
	fan.sees("#watching", "1 watching")

	eval[chromedp.Void](fan, `{ const now = performance.now.bind(performance); void (performance.now = () => now() + 1e6); }`)
	fan.sees(".seat.X .clock", "–:––")
	fan.seesHeadline("North to move")
	x.Move(game, 2, 2)
	fan.sees(".seat.X .clock", "9:")
}

func TestAClockStandsStillDuringAnOutage(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	x, o, game := testbed.Visit(t, server.URL).Pair(`"clock":{"initialMs":599000}`)
	x.Move(game, 0, 0)
	o.Move(game, 1, 1)
	fan := newPerson(t, "Fan")
	fan.expectOutage()
	fan.openGame(server.URL + "/g/" + game)

	server.Kill()
	fan.sees(".seat.X .clock.held", "9:")
	eval[chromedp.Void](fan, `{ const now = performance.now.bind(performance); performance.now = () => now() + 1e6; new Promise(done => setTimeout(done, 300)) }`)
	fan.sees(".seat.X .clock.held", "9:")
	server.Restart()
	fan.sees(".seat.X .clock:not(.held)", "9:")
}

func TestOffersByKeyboardAreAnnouncedOnceAndKeepTheFocus(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newGame(t, server.URL, server.URL)
	south.usePhone()
	announcements := south.record("announcer")
	north.move(1, 1)
	south.seesHeadline("Your turn")
	south.tabTo("X, column 1")
	focus := eval[string](south, focusedName)

	north.press("Take back")
	south.sees("#detail", "asks to take back")
	south.fitsTheScreen()
	await(south, focusedName, focus)
	south.tabTo("Accept")
	south.typeKeys(kb.Enter)
	allSeeBoard(".../.../...", north, south)

	south.tabTo("Offer a draw")
	south.typeKeys(kb.Enter)
	north.press("Decline")
	south.sees("#detail", "Draw declined.")
	await(south, focusedName, "Offer a draw")
	south.lacks(".actions [aria-disabled]")
	south.pressEnter()
	south.sees("#notice", "You can ask again after the next move.")
	north.move(2, 2)
	south.seesHeadline("Your turn")
	south.pressEnter()
	north.press("Accept")
	south.seesHeadline("It’s a tie")
	await(south, announcements+`.join("\n")`, `North played column 1, row 1. Your turn.
North asks to take back a move.
Taken back. North to move. Get 3 in a row to win.
Draw offered…
Draw declined.
North played column 2, row 2. Your turn. Get 3 in a row to win.
Draw offered…
It’s a tie. The players agreed on a draw.`)

	north.press("Rematch")
	south.press("Accept rematch")
	south.seesHeadline("Your turn")
	south.resign()
	north.sees(".seat.O .points", "1½")
	await(north, `document.querySelector(".seat.X .points").textContent`, "½")
}

func TestAMoveSoundsUnlessThatIsTurnedOffAndTheScreenStaysOn(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north := newPerson(t, "North")
	call(north, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		globalThis.notes = globalThis.locks = 0;
		OscillatorNode.prototype.start = () => notes++;
		OscillatorNode.prototype.stop = () => {};
		addEventListener("pointerup", () => globalThis.tapped = true);
		navigator.wakeLock.request = async () => {
			if (!globalThis.tapped) throw new DOMException("as in Safari", "NotAllowedError");
			return locks++, { release: () => locks-- };
		};`})
	north.visit(server.URL)
	link := north.start("Two on this device")
	north.move(1, 1)
	await(north, `notes + " " + locks`, "1 1")

	north.use("more")
	north.pressElement(`document.querySelector("#sound")`)
	north.openGame(link)
	north.move(2, 2)
	north.resign()
	await(north, `notes + " " + locks`, "0 0")
}

// use presses the first control of an action, for those that are only an icon.
func (tab *tab) use(action string) {
	tab.t.Helper()
	tab.pressElement(js(`document.querySelector(%s)`, "[data-action="+action+"]"))
}

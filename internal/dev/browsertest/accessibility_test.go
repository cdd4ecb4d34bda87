package browsertest

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

const focusedName = `(e => e.ariaLabel ?? e.textContent.trim())(document.activeElement)`

// tabTo presses Tab until the focus is on the control whose name starts with label.
func (tab *tab) tabTo(label string) {
	tab.t.Helper()
	for range 30 {
		tab.typeKeys(kb.Tab)
		if eval[bool](tab, js(focusedName+`.startsWith(%s)`, label)) {
			return
		}
	}
	tab.t.Fatalf("the Tab key does not reach %q", label)
}

func TestPlayingByKeyboardAndScreenReader(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newPerson(t, "North"), newPerson(t, "South")
	south.openGame(north.invite(server.URL))
	announcements := south.record("announcer")

	south.tabTo("Join the game")
	south.typeKeys(kb.Enter)
	await(south, focusedName, "empty, column 1, row 1")

	north.move(2, 1)
	south.seesHeadline("Your turn")
	south.typeKeys(kb.ArrowRight)
	await(south, focusedName, "X, column 2, row 1, last move")
	south.typeKeys(kb.Enter, kb.ArrowDown, kb.End, kb.ArrowRight, " ")
	north.move(1, 1)
	allSeeBoard("XX./..O/...", north, south)
	await(south, focusedName, "O, column 3, row 2")

	south.tabTo("Resign")
	south.typeKeys(kb.Enter)
	south.tabTo("Yes, resign")
	south.typeKeys(kb.Enter)
	south.seesHeadline("North wins")
	await(south, focusedName, "O, column 3, row 2")

	await(south, announcements+`.join("\n")`, `North to move. Get 3 in a row to win.
North played column 2, row 1. Your turn.
You played column 3, row 2. North to move.
North played column 1, row 1. Your turn.
North wins. You resigned.`)
}

// audit runs axe on the page, in both colour schemes.
func audit(page string, tab *tab) {
	tab.t.Helper()
	axe, err := os.ReadFile("../../../node_modules/axe-core/axe.min.js")
	if err != nil && os.Getenv("CI") != "true" {
		tab.t.Skip("needs axe-core: run npm ci")
	} else if err != nil {
		tab.t.Fatal(err)
	}
	eval[chromedp.Void](tab, string(axe))
	for _, scheme := range []string{"light", "dark"} {
		tab.useScheme(scheme)
		for _, violation := range eval[[]string](tab, `axe.run().then(({violations}) =>
			violations.flatMap(({id, nodes}) => nodes.map(node => id + " at " + node.html + ": " + node.failureSummary)))`) {
			tab.t.Errorf("%s, %s: %s", page, scheme, violation)
		}
	}
}

func TestAxeFindsNothing(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newPerson(t, "North"), newPerson(t, "South")
	south.usePhone()
	link := north.invite(server.URL)
	audit("the invitation", north)
	south.openGame(link)
	audit("the offer of a seat", south)
	south.join(link)
	south.press("Resign")
	audit("the question of resigning", south)
	south.press("Keep playing")
	north.press("Offer a draw")
	south.sees("#detail", "offers a draw")
	south.use("chat")
	south.fitsTheScreen()
	audit("an offer and the chat", south)
	south.press("Close")
	south.use("more")
	audit("the rest of a game's controls", south)
	south.press("Back to the game")
	winTopRow(north, south)
	audit("a finished game", south)

	north.visit(server.URL)
	audit("the lobby", north)
	north.press("Find an opponent")
	audit("a seek", north)

	site := testbed.Visit(t, server.URL)
	winner, loser := site.Connect(site.Person(strings.Repeat("W", 32))), site.Connect(site.Person("South"))
	others := []string{"/tv", "/tv?big", "/leaderboard?width=4", "/ladder", "/p/" + winner.Player.ID, "/t", "/link"}
	auditOthers := func(state string) {
		for _, path := range others {
			south.visit(server.URL + path)
			audit(path+", "+state, south)
			await(south, scrollsSideways, false)
		}
	}
	auditOthers("empty")
	winner.Do("seek", "", `"width":4`)
	rated := loser.Do("seek", "", `"width":4`)
	movers := []*testbed.Client{winner, loser}
	loser.Await(rated, 1)
	if winner.Await(rated, 1).Players.X.ID != winner.Player.ID {
		slices.Reverse(movers)
	}
	for i, mover := range movers {
		mover.Move(rated, i, 0)
	}
	loser.Do("resign", rated, "")
	winner.Create(`"O":"me","public":true,"clock":{"initialMs":60000}`)
	auditOthers("filled")
	south.press("Show a code")
	south.sees("#code", "-")
	audit("a code", south)
	await(south, scrollsSideways, false)
	south.press("Sign out here")
	south.sees("#last-device", "only device")
	audit("signing out", south)

	north.tolerate("status of 404")
	north.visit(server.URL + "/g/unknown")
	audit("a missing game", north)
}

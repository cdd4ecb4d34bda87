package browsertest

import (
	"path"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestStrangersOnTwoPhonesSwapSidesAtGomoku(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	opener, chooser := newPerson(t, "North"), newPerson(t, "South")
	opener.usePhone()
	chooser.usePhone()
	opener.visit(server.URL)
	opener.rename(opener.name)
	opener.lacks("#seek-swap")
	opener.press("Gomoku")
	opener.sees("#seek-swap", "swap rule")
	opener.press("Find an opponent")
	opener.sees("dialog", "The game starts when")
	chooser.visit(server.URL)
	chooser.rename(chooser.name)
	chooser.sees("#seeks", "swap rule")
	chooser.start("North")
	opener.awaitLive()
	if eval[bool](chooser, `document.querySelector(".seat.X .note").textContent === "you"`) {
		opener, chooser = chooser, opener
	}
	announcements := opener.record("announcer")

	// The first tap misses by a cell, and is corrected.
	opener.sees("#detail", "may take over your first move")
	opener.pressElement(cellButton(7, 8))
	opener.sees("#detail", "Tap it again to play G8")
	opener.press("Right")
	opener.sees("#detail", "H8")
	opener.press("Play it")
	opener.sees("#detail", "may reply, or swap sides")
	opener.lacks("[data-action=swap]")

	chooser.sees("button", "Swap sides")
	chooser.fitsTheScreen()
	audit("the choice of a swap", chooser)
	chooser.press("Swap sides")
	chooser.sees("#detail", "You swapped sides, and are now X.")
	chooser.sees(".seat.X", "you")
	await(chooser, `document.querySelector("[data-action=askTakeback]").disabled`, true)
	await(opener, announcements+".at(-1)", "Your turn. "+chooser.name+" swapped sides. You are now O. You have 30 seconds.")
	opener.sees(".seat.O", "you")
	opener.move(9, 9)
	await(chooser, cellButton(9, 9)+".ariaLabel", "O, I9, last move")

	chooser.resign()
	opener.seesHeadline("You win!")
	opener.sees(".seat.O .rating", "+")
	opener.press("Previous move")
	opener.sees("#detail", "X at H8. The players then swapped sides.")
}

func TestABoardThatXWinsHasTheSwapRuleUnlessItIsTurnedOff(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	person, site := newPerson(t, "Person"), testbed.Visit(t, server.URL)
	starts := func(mode string, swap bool) {
		t.Helper()
		if game := site.Stored(path.Base(person.start(mode))); game.Swap != swap {
			t.Errorf("%q on %s has swap %v", mode, game.Name(), game.Swap)
		}
		person.visit(server.URL)
	}
	person.visit(server.URL)
	person.press("Gomoku")
	person.sees("#about-swap", "O may take over X’s side")
	person.lacks(".unfair")
	starts("Play a friend", true)
	starts("Play the computer", true)

	person.press("Classic")
	person.press("Wider")
	person.lacks(".unfair")
	starts("Play a friend", true)

	// The other boards have a choice of their own, which starts off.
	person.press("Classic")
	person.lacks("#about-swap")
	starts("Play a friend", false)
	person.press("Swap rule")

	person.press("Gomoku")
	person.press("Swap rule")
	person.visit(server.URL + "/?again")
	person.sees(".unfair", "X can force a win")
	starts("Play the computer", false)
	person.press("Classic")
	starts("Play a friend", true)
}

func TestExactlyFive(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	pair, site := newPerson(t, "Pair"), testbed.Visit(t, server.URL)
	pair.visit(server.URL)
	pair.press("Gomoku")
	pair.press("Exactly five")
	pair.visit(server.URL + "/?again")
	link := pair.start("Two on this device")
	pair.sees("#detail", "Get exactly 5 in a row to win. Six or more do not count.")

	// The keyboard starts in the centre. X makes six, and then O five.
	pair.tabTo("empty, H8")
	pair.typeKeys(kb.Enter)
	await(pair, marksDrawn, 1)
	for _, cell := range [][2]int{{1, 1}, {9, 8}, {2, 1}, {10, 8}, {3, 1}, {12, 8}, {4, 1}, {13, 8}, {15, 15}, {11, 8}, {5, 1}} {
		pair.move(cell[0], cell[1])
	}
	pair.seesHeadline("Player 2 wins")

	// The row of tools is at its fullest with a replay and a spectator.
	site.Connect(site.Person("Fan")).Do("watch", link[len(server.URL+"/g/"):], "")
	pair.useTouchScreen(320, 568)
	pair.sees("#watching", "1 watching")
	await(pair, `[...document.querySelectorAll(".tools button")].every(e => e.getBoundingClientRect().left >= 0)`, true)
	await(pair, scrollsSideways, false)

	pair.useDesktop()
	pair.visit(server.URL + "/t")
	eval[chromedp.Void](pair, `document.querySelector("#open-board").focus()`)
	pair.typeKeys(kb.End)
	pair.fill("#open-other [name=width]", "20")
	pair.fill("#open-other [name=lineLength]", "5")
	pair.choose("rule", "exact")
	pair.press("Make the tournament")
	pair.sees("#heading", "20×6, exactly 5 in a row")
}

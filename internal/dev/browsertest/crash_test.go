package browsertest

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestTwoPlayOneWatchesAndACrashLosesNothing(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north := launch(t, t.TempDir()).newTab("North")
	south := launch(t, t.TempDir()).newTab("South")
	watcher := launch(t, t.TempDir()).newTab("Watcher")
	everyone := []*tab{north, south, watcher}
	south.usePhone()

	north.visit(server.URL)
	north.rename("North")
	north.press("Wider")
	north.start("Play a friend")
	north.seesHeadline("Waiting for an opponent")
	link := north.copyInvitation()

	south.join(link)
	watcher.openGame(link)
	north.seesHeadline("Your turn")
	south.seesHeadline("North to move")
	watcher.sees("#detail", "South may swap sides") // X wins 4×3

	north.move(2, 1)
	south.move(1, 2)
	watcher.sees("#detail", "You are watching")
	north.move(3, 1)
	south.move(2, 2)
	north.move(4, 1)
	allSeeBoard(".XXX/OO../....", everyone...)
	north.seesHeadline("You win!")
	south.seesHeadline("North wins")
	watcher.seesHeadline("North wins")
	for _, tab := range everyone {
		tab.sees("#detail", "3 in a row")
		await(tab, `document.querySelector(".winning-line").getAttribute("d")`, "M1.5 0.5L3.5 0.5")
		await(tab, `document.querySelector(".last-move").getAttribute("d")`, "M3 0h1v1h-1z")
	}

	south.press("Rematch")
	north.sees("#detail", "South wants a rematch")
	north.press("Accept rematch")
	south.seesHeadline("Your turn")
	south.move(1, 1)
	north.move(2, 2)
	allSeeBoard("X.../.O../....", everyone...)
	rematch := north.url()
	if rematch == link || south.url() != rematch || watcher.url() != rematch {
		t.Errorf("after %s, the pages are at %s, %s and %s", link, rematch, south.url(), watcher.url())
	}

	server.Kill()
	for _, tab := range everyone {
		tab.expectOutage()
		tab.sees("#link-status", "Connection lost")
	}
	server.Restart()
	for _, tab := range everyone {
		tab.awaitLive()
		await(tab, `document.querySelector("#link-status").textContent`, "")
	}
	allSeeBoard("X.../.O../....", everyone...)

	south.move(2, 1)
	north.move(3, 3)
	south.move(3, 1)
	allSeeBoard("XXX./.O../..O.", everyone...)
	watcher.seesHeadline("South wins")

	// The first game's link still shows the first game, and leads on.
	watcher.openGame(link)
	allSeeBoard(".XXX/OO../....", watcher)
	watcher.press("Go to the rematch")
	watcher.seesHeadline("South wins")
}

func TestResigningAsksFirstAndARematchCanBeDeclined(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newGame(t, server.URL, server.URL)

	north.press("Resign")
	north.sees("dialog", "South will win")
	north.press("Keep playing")
	north.move(2, 2)
	south.seesHeadline("Your turn")

	north.resign()
	north.sees("#detail", "You resigned")
	south.seesHeadline("You win!")
	south.sees("#detail", "North resigned")

	north.press("Rematch")
	north.sees("#detail", "Rematch offered")
	south.press("Decline")
	north.sees("#detail", "Rematch declined")
	north.sees(".actions button", "Rematch")
}

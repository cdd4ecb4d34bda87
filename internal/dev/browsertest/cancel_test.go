package browsertest

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestACancelThatArrivesLateDoesNotResign(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	network := testbed.NewProxy(t, server.Addr)
	north, south := newPerson(t, "North"), newPerson(t, "South")
	north.expectOutage()
	link := north.invite(network.URL)

	network.Offline()
	north.press("Cancel game")
	south.join(strings.Replace(link, network.URL, server.URL, 1))
	south.seesHeadline("North to move")
	network.Online()

	north.sees("#notice", "the game was not cancelled")
	north.move(2, 2)
	south.seesHeadline("Your turn")
}

func TestANewcomerStopsLookingWhileTheServerIsDown(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north := newPerson(t, "North")
	north.expectOutage()
	north.visit(server.URL)
	notices := north.record("notice")

	server.Kill()
	north.press("Find an opponent")
	north.sees("#link-status", "Connection lost")
	north.press("Stop looking")
	await(north, `document.querySelector("#link-status").textContent`, "")

	server.Restart()
	north.press("Find an opponent")
	north.sees("#seek-detail", "The game starts when")
	await(north, notices+`.join("|")`, "")
}

func TestATypedNameOutlastsSigningInFromAnotherTab(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	first := newPerson(t, "North")
	second := first.browser.newTab("North's second tab")
	second.visit(server.URL)
	second.rename("Polaris")

	first.invite(server.URL)
	second.start("Play the computer")
	second.sees(".seat.X", "Polaris")
}

func TestWhoeverJustWatchesCanStillTakeTheSeat(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newPerson(t, "North"), newPerson(t, "South")
	south.openGame(north.invite(server.URL))

	south.press("Just watch")
	south.lacks("#join")
	south.press("Play instead")
	south.press("Join the game")
	north.seesHeadline("Your turn")
	south.lacks("[data-action=playInstead]")
}

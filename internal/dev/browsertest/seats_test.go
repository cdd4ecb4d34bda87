package browsertest

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestTheGameWaitsForAHostWhoLeftThePage(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newPerson(t, "North"), newPerson(t, "South")
	link := north.invite(server.URL)
	north.visit("about:blank")

	south.join(link)
	south.sees(".seat.X", "away")
	south.sees("#detail", "North is away")

	north.openGame(link)
	south.lacks(".seat.away")
	north.move(2, 2)
	south.seesHeadline("Your turn")
}

func TestAJoinerWhoQuitsTheBrowserKeepsTheSeat(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north := newPerson(t, "North")
	profile := t.TempDir()
	south := launch(t, profile).newTab("South")
	south.join(north.invite(server.URL))
	north.move(1, 1)

	south.browser.quit()
	north.sees("#detail", "South is away")

	south = launch(t, profile).newTab("South")
	south.visit(server.URL)
	south.press("Your turn")
	south.move(2, 2)
	allSeeBoard("X../.O./...", north, south)
}

func TestAPreviewLeavesTheSeatOpen(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, preview, south := newPerson(t, "North"), newPerson(t, "Preview"), newPerson(t, "South")
	link := north.invite(server.URL)

	preview.openGame(link)
	preview.sees(".seat.O", "Open seat")
	preview.press("Just watch")
	preview.lacks("#join")

	south.join(link)
	north.sees(".seat.O", "South")
	preview.sees("#detail", "You are watching")
}

func TestWhoeverLosesTheRaceToJoinWatches(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	network := testbed.NewProxy(t, server.Addr)
	north, south, late := newPerson(t, "North"), newPerson(t, "South"), newPerson(t, "Late")
	late.expectOutage()
	late.invite(network.URL) // Being a player already, Late can press Join with no network.
	link := north.invite(server.URL)
	late.openGame(strings.Replace(link, server.URL, network.URL, 1))

	network.Offline()
	late.press("Join the game")
	south.join(link)
	network.Online()

	late.sees("#notice", "Someone else took the seat")
	late.sees("#detail", "You are watching")
	north.move(2, 2)
	allSeeBoard(".../.X./...", late)
	late.lacks(`.cells [aria-disabled="false"]`)
}

func TestAPlayerWithTwoTabs(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newGame(t, server.URL, server.URL)
	second := north.browser.newTab("North's second tab")
	second.openGame(north.url())
	details := south.record("detail")

	north.move(1, 1)
	south.move(1, 2)
	second.move(2, 1)
	allSeeBoard("XX./O../...", north, second, south)

	// North leaves another game just after closing the tab. By the time
	// that shows, so would any effect of closing the tab.
	other := north.browser.newTab("North in another game")
	southsOther := south.browser.newTab("South in another game")
	southsOther.join(other.invite(server.URL))
	second.close()
	other.close()
	southsOther.sees(".seat.X", "away")
	await(south, details+`.join("|")`, "")

	south.move(2, 2)
	north.move(3, 1)
	north.seesHeadline("You win!")
}

func TestALobbyLeftOpenDoesNotReplaceThePlayer(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	first := newPerson(t, "North")
	second := first.browser.newTab("North's second tab")
	second.visit(server.URL)

	link := first.invite(server.URL)
	second.start("Play the computer")
	second.sees(".seat.X", "North")

	first.openGame(link)
	first.press("Cancel game")
	first.seesHeadline("Game called off")
}

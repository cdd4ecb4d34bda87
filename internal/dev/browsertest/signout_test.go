package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// showCode returns the link of a new code, from a tab of its own.
func (tab *tab) showCode(site string) string {
	tab.t.Helper()
	giver := tab.browser.newTab(tab.name + "'s code")
	defer giver.close()
	giver.visit(site + "/link")
	giver.press("Show a code")
	giver.sees("#code", "-")
	return eval[string](giver, `document.querySelector("#link-url").textContent`)
}

func (tab *tab) useCode(link string) {
	tab.t.Helper()
	tab.visit(link)
	tab.press("Continue here")
	await(tab, `location.pathname.endsWith("/link")`, false)
}

func TestADeviceThatIsSignedOutIsToldAndTheOtherPlaysOn(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newGame(t, server.URL, server.URL)
	school := newPerson(t, "School")
	school.useCode(north.showCode(server.URL))
	school.openGame(north.url())

	settings := north.browser.newTab("North's devices")
	settings.visit(server.URL)
	settings.press("Sign out")
	await(settings, `document.querySelector("#take input").value`, "")
	settings.press("Sign out here")
	settings.sees("#other-devices", "you will need a code")
	settings.press("Stay signed in")
	settings.press("Sign out other devices")
	settings.sees("#notice", "Only this device")
	school.sees("#signed-out", "This page is signed out")
	school.press("Reload")
	school.sees("#detail", "You are watching")
	north.move(1, 1)
	south.seesHeadline("Your turn")

	settings.press("Sign out here")
	settings.sees("#last-device", "You will lose North for good")
	settings.press("Yes, sign out")
	settings.sees("h1", "Fancy a")
	settings.lacks("#my-games")
	north.sees("#signed-out", "This page is signed out")
}

func TestTabsLeftOpenDoNotActAsTheBrowsersNextPlayer(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newGame(t, server.URL, server.URL)
	renaming, starting := north.browser.newTab("Renaming"), north.browser.newTab("Starting")
	renaming.tolerate("status of 401")
	renaming.visit(server.URL)
	starting.visit(server.URL)
	north.browser.newTab("Switching").useCode(south.showCode(server.URL))

	renaming.fill("ttt-name input", "Polaris")
	renaming.typeKeys(kb.Enter)
	starting.press("Play the computer")
	for _, tab := range []*tab{renaming, starting, north} {
		tab.sees("#signed-out", "This page is signed out")
	}
	renaming.press("Reload")
	await(renaming, `document.querySelector("ttt-name input").value`, "South")
	await(renaming, `document.querySelectorAll("#my-games li").length`, 1)
}

func TestANameTypedBeforeACodeDoesNotRenameItsPlayer(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, phone := newPerson(t, "North"), newPerson(t, "Phone")
	north.invite(server.URL)
	phone.visit(server.URL)
	phone.rename("Polaris")
	phone.browser.newTab("Switching").useCode(north.showCode(server.URL))

	phone.start("Play the computer")
	phone.sees(".seat.X", "North")
}

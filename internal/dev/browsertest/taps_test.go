package browsertest

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// newPhoneGame is like newGame, with both players on phones.
func newPhoneGame(t *testing.T) (north, south *tab) {
	t.Helper()
	server := testbed.Start(t)
	north, south = newGame(t, server.URL, server.URL)
	north.usePhone()
	south.usePhone()
	return north, south
}

// countClicks makes the page count, in window.clicks, the clicks that reach a control.
func (tab *tab) countClicks() {
	tab.t.Helper()
	eval[chromedp.Void](tab, `window.clicks = 0; document.body.addEventListener("click", e => clicks += !!e.target.closest("a, button"))`)
}

func TestATapMeantForOneControlNeverReachesItsSuccessor(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	person := newPerson(t, "North")
	person.usePhone()
	const two = `<button data-n="1" id="a">Old</button><br><button id="b">Other</button>`
	changes := map[string]string{
		"replaced":   `a.outerHTML = "<button>New</button>"`,
		"relabelled": `a.textContent = "New"`,
		"re-aimed":   `a.dataset.n = 2`,
		"shifted":    `a.nextSibling.remove(); a.hidden = true`,
	}
	for _, page := range []string{"/", "/tv", "/t", "/leaderboard", "/link", "/nowhere"} {
		person.tolerate("status of 404")
		person.visit(server.URL + page)
		person.countClicks()
		person.aim(control("Play"))
		for name, change := range changes {
			if page != "/" && name != "replaced" {
				continue
			}
			eval[chromedp.Void](person, js(`document.querySelector("main").insertAdjacentHTML("beforebegin", "<div id=area>" + %s + "</div>"); clicks = 0`, two))
			point := person.aim(control("Old"))
			changed := time.Now()
			eval[chromedp.Void](person, change+"; undefined")
			person.tapAt(point, changed.Add(100*time.Millisecond))
			if eval[int](person, "clicks") != 0 {
				t.Errorf("on %s, a %s control took the tap", page, name)
			}
			person.pressElement(js(`document.elementFromPoint(...%s)`, point))
			await(person, "clicks", 1)
			eval[chromedp.Void](person, `area.remove()`)
		}
	}
}

func TestATapThatWasMeantIsTaken(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	person := newPerson(t, "North")
	person.usePhone()
	person.visit(server.URL)
	person.countClicks()
	wider, first := person.aim(control("Wider")), time.Now()
	for i := range 5 {
		person.tapAt(wider, first.Add(time.Duration(i)*doubleTapGap))
	}
	await(person, `document.querySelector("#width").value`, "8")

	const unseen = `<button id="a" class="button">Unseen, and wider than the link</button>`
	for name, test := range map[string]struct{ above, change string }{
		"a link is redrawn":             {"", `b.outerHTML = b.outerHTML`},
		"a closed section changes":      {`<details><summary>More</summary>` + unseen + `</details>`, `a.remove()`},
		"an inert control beneath goes": {`<div inert>` + unseen + `</div>`, `a.remove()`},
	} {
		area := `<div id="area">` + test.above + `<a id="b" href="#b">Meant</a></div>`
		eval[chromedp.Void](person, js(`document.querySelector("main").insertAdjacentHTML("beforebegin", %s); clicks = 0;
			area.querySelector("[inert]")?.style.setProperty("height", "0")`, area))
		point := person.aim(control("Meant"))
		changed := time.Now()
		eval[chromedp.Void](person, test.change+"; undefined")
		person.tapAt(point, changed.Add(100*time.Millisecond))
		if eval[int](person, "clicks") != 1 {
			t.Errorf("the tap is dropped when %s", name)
		}
		eval[chromedp.Void](person, `area.remove()`)
	}
}

func TestADoubleTapThatClosesAPanelPlaysNoMove(t *testing.T) {
	t.Parallel()
	north, south := newPhoneGame(t)
	north.countClicks()
	for i, panel := range []struct{ action, closer, selector string }{
		{"askToResign", "Keep playing", "#resign-dialog"},
		{"more", "Back to the game", "#more"},
		{"chat", "Close", "#chat"},
	} {
		north.use(panel.action)
		north.doubleTap(panel.closer, func() { north.lacks(panel.selector) })
		await(north, "clicks", 2*(i+1))
	}
	north.move(1, 1)
	allSeeBoard("X../.../...", north, south)
}

func TestATapForTakeBackDoesNotAcceptADrawThatJustCame(t *testing.T) {
	t.Parallel()
	north, south := newPhoneGame(t)
	north.move(1, 1)
	south.move(2, 2)
	point := north.aim(control("Take back"))
	offer := south.aim(control("Offer a draw"))
	offered := time.Now()
	south.tapAt(offer, offered)
	north.sees("#detail", "draw")
	await(north, js(`document.elementFromPoint(...%s).textContent`, point), "Take back")
	north.tapAt(point, offered.Add(100*time.Millisecond))
	north.sees(".actions", "Withdraw")

	north.move(3, 3)
	allSeeBoard("X../.O./..X", north, south)
}

func TestADoubleTapOnASharedDeviceActsOnce(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	both := newPerson(t, "Both")
	both.usePhone()
	both.visit(server.URL)
	both.start("Two on this device")
	both.move(1, 1)
	both.move(2, 2)
	both.move(3, 3)
	both.doubleTap("Take back", func() { allSeeBoard("X../.O./...", both) })
	both.move(1, 3)
	allSeeBoard("X../.O./X..", both)

	both.resign()
	both.doubleTap("Rematch", func() { allSeeBoard(".../.../...", both) })
	both.move(2, 2)
	allSeeBoard(".../.X./...", both)

	both.doubleTap("Offer a draw", func() { both.sees("#draw-dialog", "as a tie?") })
	both.press("Keep playing")
	both.move(1, 1)
	both.press("Offer a draw")
	both.press("Yes")
	both.seesHeadline("It’s a tie")
}

func TestASmallCellTakesTwoTapsUnlessThatIsTurnedOff(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, north := testbed.Visit(t, server.URL), newPerson(t, "North")
	south := site.Connect(site.Person("South"))
	game := south.Create(`"X":"open","O":"me","width":10`)
	north.usePhone()
	north.join(server.URL + "/g/" + game)
	topRow := drawnBoard + ".slice(0, 10)"

	north.pressElement(cellButton(1, 1))
	north.pressElement(cellButton(2, 1))
	await(north, topRow, ".x........")
	north.sees("#detail", "Tap it again")
	north.pressElement(cellButton(2, 1))
	await(north, topRow, ".X........")
	south.Move(game, 9, 0)

	north.press("More")
	north.press("Tap twice")
	north.openGame(north.url())
	north.pressElement(cellButton(4, 1))
	await(north, topRow, ".X.X.....O")
}

func TestADoubleTapOnStopLeavesATournamentStopped(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	maker := newPerson(t, "Maker")
	maker.usePhone()
	maker.visit(server.URL + "/t")
	maker.press("easy")
	maker.press("random")
	maker.fill("[name=games]", "1000")
	maker.fill("[name=paceMs]", "1000")
	maker.press("Start the tournament")
	maker.sees("h1", "easy vs random")
	maker.countClicks()

	maker.doubleTap("Stop", func() { maker.sees("#order", "Resume") })
	await(maker, "clicks", 1)
	maker.sees("#summary", "Stopped")
}

func TestEveryPageHasTheSitesLinksInItsHeader(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north := newPerson(t, "North")
	north.tolerate("status of 404")
	north.visit(server.URL)
	await(north, `document.querySelector("#me").pathname`, "/link")
	game := north.invite(server.URL)
	profile := eval[string](north, `document.querySelector("#me").href`)

	run(north, chromedp.EmulateViewport(320, 568, chromedp.EmulateMobile, chromedp.EmulateTouch))
	for _, url := range []string{game, profile, server.URL, server.URL + "/tv", server.URL + "/t", server.URL + "/leaderboard",
		server.URL + "/link", server.URL + "/dashboard", server.URL + "/nowhere"} {
		north.visit(url)
		await(north, `[...document.querySelectorAll(".masthead nav a, #me")]
			.filter(a => a.getBoundingClientRect().right <= 320 && a.getBoundingClientRect().top < 10)
			.map(a => a.ariaLabel ?? a.textContent).join()`, "Play,Watch,Tournaments,Leaderboard,Your page: North")
	}
}

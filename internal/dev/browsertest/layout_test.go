package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// A phone zooms out to fit a page that is too wide, so sizes are compared with the screen's.
const (
	scrollsSideways = `document.documentElement.scrollWidth > screen.width`
	scrollsDown     = `document.documentElement.scrollHeight > screen.height`
)

// fitsTheScreen checks that a game's page shows all that it has without scrolling.
func (tab *tab) fitsTheScreen() {
	tab.t.Helper()
	await(tab, `screen.width * screen.height < 250_000`, true) // a phone's
	await(tab, scrollsSideways, false)
	await(tab, scrollsDown, false)
}

func TestTheLargestBoardAndWidestNamesFitAPhone(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newPerson(t, strings.Repeat("W", 32)), newPerson(t, strings.Repeat("界", 32))
	north.usePhone()
	south.usePhone()

	north.visit(server.URL)
	north.rename(north.name)
	north.press("Gomoku")
	for range 5 {
		north.press("Wider")
		north.press("Taller")
	}
	link := north.start("Play a friend")
	north.fitsTheScreen()
	south.join(link)

	north.move(20, 20)
	south.move(1, 1)
	dots := strings.Repeat(".", 19)
	allSeeBoard("O"+dots+"/"+strings.Repeat(dots+"./", 18)+dots+"X", north, south)
	for _, tab := range []*tab{north, south} {
		tab.fitsTheScreen()
		if size := eval[float64](tab, cellButton(1, 1)+".offsetWidth"); size < 16 {
			t.Errorf("a cell is only %v px wide", size)
		}
	}

	north.resign()
	north.press("Rematch")
	south.sees("#detail", "wants a rematch")
	south.sees(".actions button", "Analyse")
	south.sees("#new-game", "New game")
	south.fitsTheScreen()

	south.visit(server.URL)
	south.sees("#my-games", north.name)
	await(south, scrollsSideways, false)
}

func TestTheBoardKeepsItsSizeAndNamesStayReadableOnTheSmallestScreens(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, north := testbed.Visit(t, server.URL), newPerson(t, "Northern Lights")
	const board = `JSON.stringify(document.querySelector(".cells").getBoundingClientRect())`
	for _, screen := range []struct{ width, height, cell int64 }{{320, 568, 24}, {740, 330, 30}} {
		south := site.Connect(site.Person(strings.Repeat("W", 32)))
		game := south.Create(`"X":"open","O":"me","width":10,"height":10,"lineLength":5,"clock":{"initialMs":600000}`)
		north.useTouchScreen(screen.width, screen.height)
		north.join(server.URL + "/g/" + game)
		before := eval[string](north, board)
		says := func(text string) {
			t.Helper()
			north.sees("#detail", text)
			north.fitsTheScreen()
			await(north, board, before)
		}
		await(north, js(cellButton(1, 1)+".offsetWidth >= %s", screen.cell), true)
		await(north, `[...document.querySelectorAll(".seat .name")].every(e => e.offsetWidth >= 90)`, true)
		north.move(1, 1)
		south.Move(game, 5, 5)
		north.move(2, 1)
		south.Await(game, 5)
		south.Do("offer", game, `"seq":5,"what":"takeback"`)
		says("asks to take back")
		north.press("Decline")
		north.press("Offer a draw")
		says("Draw offered")
		north.press("Withdraw")
		south.Close()
		says("is away")
	}
}

// An analysis can take seconds, so it arrives while a player is reaching for another button.
func TestAnAnalysisMovesNoButton(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	x, o, game := testbed.Visit(t, server.URL).Pair("")
	x.Move(game, 0, 0)
	o.Move(game, 0, 1)
	x.Move(game, 1, 0)
	o.Move(game, 1, 1)
	x.Move(game, 2, 0)
	const places = `[...document.querySelectorAll(":is(.actions, .tools, #chat) :is(a, button):not([data-action=analyse])")]
		.map(e => Math.round(e.getBoundingClientRect().top + scrollY)).join()`
	const stripIsClear = `(strip => [...document.querySelectorAll(".stage, .status, .seats, .actions, .tools button, #chat")]
		.map(e => e.getBoundingClientRect())
		.every(box => box.bottom <= strip.top + 1 || box.top >= strip.bottom - 1 || box.right <= strip.left)
	)(document.querySelector("ttt-strip").getBoundingClientRect())`
	fan := newPerson(t, "Fan")
	for _, screen := range []struct {
		width, height int64
		chat          bool
	}{{1100, 760, false}, {1100, 760, true}, {360, 640, true}, {740, 330, false}} {
		fan.name = fmt.Sprintf("%+v", screen)
		fan.useTouchScreen(screen.width, screen.height)
		fan.openGame(server.URL + "/g/" + game)
		if screen.chat {
			fan.use("chat")
		}
		fan.aim(control("Analyse"))
		before := eval[string](fan, places)
		fan.press("Analyse")
		fan.sees("ttt-strip", "After move 2")
		await(fan, places, before)
		await(fan, stripIsClear, true)
	}
}

func TestANameIsText(t *testing.T) {
	t.Parallel()
	const markup, script = "<img src=x onerror=alert(1)>", "</script><b>שלום"
	server := testbed.Start(t)
	north, south := newPerson(t, markup), newPerson(t, "South")
	south.join(north.invite(server.URL))

	south.seesHeadline(markup + " to move")
	south.rename(script)
	north.sees(".seat.O bdi", script)
	north.move(1, 1)
	north.seesHeadline(script + " to move")
	await(north, `document.querySelectorAll("img, b").length`, 0)

	for _, url := range []string{north.url(), server.URL} {
		north.visit(url)
		north.sees("bdi", markup)
		north.sees("bdi", script)
		await(north, `document.querySelectorAll("img, b").length`, 0)
	}
}

package browsertest

import (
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
	await(tab, `[screen.width, screen.height].join("×")`, "360×640")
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
	link := north.start("Play a friend")
	north.fitsTheScreen()
	south.join(link)

	north.move(10, 10)
	south.move(1, 1)
	allSeeBoard("O........./"+strings.Repeat("........../", 8)+".........X", north, south)
	for _, tab := range []*tab{north, south} {
		tab.fitsTheScreen()
		if size := eval[float64](tab, cellButton(1, 1)+".offsetWidth"); size < 30 {
			t.Errorf("a cell is only %v px wide", size)
		}
	}

	north.resign()
	north.press("Rematch")
	south.sees("#detail", "wants a rematch")
	south.fitsTheScreen()

	south.visit(server.URL)
	south.sees("#my-games", north.name)
	await(south, scrollsSideways, false)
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

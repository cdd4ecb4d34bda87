package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The steps of playing. Cells are counted from 1, as on the page.

// drawnBoard gives the marks that are drawn, as in "X../.O./...". A pending mark is in lower case.
const drawnBoard = `(() => {
	const svg = document.querySelector("ttt-game ttt-board svg");
	const {width, height} = svg.viewBox.baseVal;
	const rows = Array.from({length: height}, () => Array(width).fill(""));
	for (const shape of svg.querySelectorAll("use")) {
		const {e: x, f: y} = shape.parentNode.transform.baseVal[0].matrix;
		const mark = shape.href.baseVal.at(-1);
		rows[Math.floor(y)][Math.floor(x)] += shape.closest(".pending") ? mark.toLowerCase() : mark;
	}
	return rows.map(row => row.map(cell => cell || ".").join("")).join("/");
})()`

func allSeeBoard(board string, tabs ...*tab) {
	for _, tab := range tabs {
		tab.t.Helper()
		await(tab, drawnBoard, board)
	}
}

func (tab *tab) seesHeadline(text string) {
	tab.t.Helper()
	await(tab, `document.querySelector("#headline").textContent`, text)
}

// awaitLive waits for a game's page that is connected.
func (tab *tab) awaitLive() {
	tab.t.Helper()
	await(tab, `document.querySelector("ttt-game").dataset.link`, "live")
}

func (tab *tab) openGame(url string) {
	tab.t.Helper()
	tab.visit(url)
	tab.awaitLive()
}

func (tab *tab) rename(name string) {
	tab.t.Helper()
	tab.fill("ttt-name input", name)
	tab.typeKeys(kb.Enter)
}

// start presses one of the lobby's modes, and returns the game's address.
func (tab *tab) start(mode string) string {
	tab.t.Helper()
	tab.press(mode)
	tab.awaitLive()
	return tab.url()
}

// invite starts a game for a friend under the tab's name, and returns its address.
func (tab *tab) invite(site string) string {
	tab.t.Helper()
	tab.visit(site)
	tab.rename(tab.name)
	return tab.start("Play a friend")
}

// join takes the open seat under the tab's name.
func (tab *tab) join(url string) {
	tab.t.Helper()
	tab.openGame(url)
	tab.rename(tab.name)
	tab.press("Join the game")
	tab.sees(".seat .note", "you")
}

// newGame returns North, who is to move on 3×3 as X, and South. Each reaches the server at their own address.
func newGame(t *testing.T, northSite, southSite string) (north, south *tab) {
	t.Helper()
	north, south = newPerson(t, "North"), newPerson(t, "South")
	south.join(southSite + strings.TrimPrefix(north.invite(northSite), northSite))
	north.seesHeadline("Your turn")
	return north, south
}

func cellButton(column, row int) string {
	return js(`document.querySelector(%s)`,
		fmt.Sprintf("[role=row]:nth-child(%d) [role=gridcell]:nth-child(%d) button", row, column))
}

// move plays a cell as soon as it can be played, with two taps where that takes them.
func (tab *tab) move(column, row int) {
	tab.t.Helper()
	await(tab, cellButton(column, row)+".ariaDisabled", "false")
	tab.pressElement(cellButton(column, row))
	if tab.touch && eval[bool](tab, cellButton(column, row)+".offsetWidth < 44") {
		await(tab, cellButton(column, row)+`.ariaLabel.endsWith("chosen")`, true)
		tab.pressElement(cellButton(column, row))
	}
}

// winTopRow plays a 3×3 game from its start until X has won.
func winTopRow(x, o *tab) {
	x.t.Helper()
	x.move(1, 1)
	o.move(1, 2)
	x.move(2, 1)
	o.move(2, 2)
	x.move(3, 1)
	allSeeBoard("XXX/OO./...", x, o)
}

func (tab *tab) resign() {
	tab.t.Helper()
	tab.press("Resign")
	tab.press("Yes, resign")
}

// paste returns what is on the clipboard, by pasting it into a field.
func (tab *tab) paste() string {
	tab.t.Helper()
	eval[chromedp.Void](tab, `document.body.appendChild(document.createElement("textarea")).focus()`)
	call(tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kb.KeyDown, Commands: []string{"paste"}})
	await(tab, `document.activeElement.value !== ""`, true)
	return eval[string](tab, `(field => (field.remove(), field.value))(document.activeElement)`)
}

// copyInvitation presses the copy button and returns what it copied.
func (tab *tab) copyInvitation() string {
	tab.t.Helper()
	tab.press("Copy link")
	tab.sees("#notice", "Link copied")
	return tab.paste()
}

// record starts noting each text that an element comes to have, and returns an expression for that list.
func (tab *tab) record(id string) string {
	tab.t.Helper()
	list := js(`window.records[%s]`, id)
	eval[chromedp.Void](tab, js(`{
		const element = document.getElementById(%s);
		const texts = (window.records ??= {})[element.id] = [];
		new MutationObserver(() => texts.push(element.textContent)).observe(element, {childList: true});
	}`, id))
	return list
}

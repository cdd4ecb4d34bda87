package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

const shownChat = `[...document.querySelectorAll("[role=log] p")].filter(e => e.checkVisibility()).map(e => e.textContent).join("|")`

func TestChatIsTextAndCanBeMuted(t *testing.T) {
	t.Parallel()
	const markup = "<img src=x onerror=alert(1)> שלום 🦊"
	server := testbed.Start(t)
	north, south := newGame(t, server.URL, server.URL)
	say := func(tab *tab, text string) {
		tab.fill("#chat form input", text)
		tab.press("Send")
		tab.sees("[role=log]", text)
	}
	north.use("chat")
	say(north, markup)
	south.sees("#notice", markup)
	south.sees(".count", "1")
	south.use("chat")
	south.sees("[role=log]", markup)
	await(south, `document.querySelectorAll("img").length`, 0)

	south.pressElement(`document.querySelector("#mute")`)
	say(north, "unheard")
	say(south, "heard")
	await(south, shownChat, "South heard")

	fan := newPerson(t, "Fan")
	fan.openGame(north.url())
	fan.use("chat")
	fan.sees("#chat-title", "Spectators")
	say(fan, "take the centre")
	say(south, "last")
	north.sees("[role=log]", "last")
	await(north, `document.querySelector("[role=log]").textContent.includes("centre")`, false)

	south.openGame(south.url())
	south.press("Chat, muted")
	await(south, shownChat, "South heard|South last")
	south.visit(server.URL)
	south.start("Two on this device")
	await(south, `document.querySelector("[data-action=chat]").ariaLabel`, "Chat")
}

func TestChatIsSentOnceAndWaitsForAnAbsentPlayer(t *testing.T) {
	t.Parallel()
	north, south := newPhoneGame(t)
	game := south.url()
	south.visit("about:blank")
	north.sees(".seat.O", "away")

	north.use("chat")
	north.fill("#chat form input", "hello")
	// The second Enter comes before any answer can.
	eval[chromedp.Void](north, `{ const form = document.querySelector("#chat form"); form.requestSubmit(); form.requestSubmit(); }`)
	long := strings.Repeat("word ", 39) + "end"
	north.fill("#chat form input", long)
	north.typeKeys(kb.Enter, kb.Enter)
	await(north, `document.querySelector("#chat form input").validationMessage`, "")
	await(north, shownChat, "North hello Not delivered yet|North "+long+" Not delivered yet")

	south.openGame(game)
	south.sees(".count", "2")
	south.sees("#notice", "word")
	await(south, `document.querySelector("#notice").getBoundingClientRect().bottom <= document.querySelector(".seats").getBoundingClientRect().top`, true)
	await(north, shownChat, "North hello|North "+long)

	south.openGame(game)
	await(south, `document.querySelector(".count").textContent`, "")
	south.use("chat")
	await(south, shownChat, "North hello|North "+long)
	south.fill("#chat form input", "\u200b")
	south.press("Send")
	south.sees("#notice", "needs at least one visible character")
}

package browsertest

import (
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

// fitsTheBigScreen is true if neither the page nor its panel has more than it shows.
const fitsTheBigScreen = `[document.documentElement, document.querySelector("#panel")]
	.every(e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth)`

// enter joins the tournament whose page is open, under the tab's name.
func (tab *tab) enter() {
	tab.t.Helper()
	tab.fill("#join input", tab.name)
	tab.typeKeys(kb.Enter)
	tab.sees("#own-row", tab.name)
}

// awaitNewGame waits until the tab has been taken to a game against an opponent, and reports whether it has X.
func (tab *tab) awaitNewGame(opponent string) (hasX bool) {
	tab.t.Helper()
	tab.sees("ttt-game[data-link=live][data-status=PLAY] .seats", opponent)
	return eval[bool](tab, `document.querySelector(".seat.X .note").textContent === "you"`)
}

// beat plays a game that both are taken to. The winner takes the top row.
func (tab *tab) beat(loser *tab) {
	tab.t.Helper()
	loser.awaitNewGame(tab.name)
	if !tab.awaitNewGame(loser.name) {
		loser.move(1, 3)
	}
	tab.move(1, 1)
	loser.move(1, 2)
	tab.move(2, 1)
	loser.move(2, 2)
	tab.move(3, 1)
	await(tab, `document.querySelector("#headline")?.textContent`, "You win!")
	await(tab, skipTheResult, true)
	await(loser, skipTheResult, true)
}

// skipTheResult moves a page's clock past the seconds for which it shows a result, if it shows one.
const skipTheResult = `(() => {
	const now = performance.now.bind(performance);
	if (document.querySelector("#next-step")?.textContent.endsWith("…")) performance.now = () => now() + 3000;
	return true;
})()`

func TestAPartyOfSixGoesFromTheQRCodeToThePodium(t *testing.T) {
	t.Parallel()
	testbed.Need(t, "zbarimg")
	server := testbed.Start(t)
	home := launch(t, t.TempDir())
	ann, screen := home.newTab("Ann"), home.newTab("The big screen")
	ann.visit(server.URL)
	ann.press("Hold a tournament")
	ann.fill("#open-name", "Ann’s party")
	eval[chromedp.Void](ann, `document.querySelector("#open-format").focus()`)
	ann.typeKeys(kb.ArrowDown, kb.ArrowDown)
	ann.lacks("#open-minutes")
	ann.press("Make the tournament")
	ann.sees("#invite", "This device only")
	ann.enter()

	run(screen, chromedp.EmulateViewport(1280, 720))
	screen.visit(ann.url() + "?big")
	link := screen.scan()
	party := []*tab{ann}
	for _, name := range []string{"Bo", "Cy", "Di", "Ed", "Flo"} {
		guest := newPerson(t, name)
		guest.usePhone()
		guest.visit(link)
		if name == "Bo" {
			audit("the offer to join", guest)
		}
		guest.enter()
		party = append(party, guest)
	}
	bo, cy, di, ed, flo := party[1], party[2], party[3], party[4], party[5]
	flo.sees("#situation", "Waiting for the organiser")
	screen.sees(".arrivals", "Flo")
	audit("the big screen before the start", screen)
	audit("the organiser's page", ann)
	ann.press("Start")
	ann.press("Yes, start")

	bo.sees("#situation", "You have no opponent in this round")
	screen.sees(".tile", "Flo")
	for _, round := range [][][2]*tab{{{di, ed}, {cy, flo}}, {{ann, di}, {bo, cy}}, {{bo, ann}}} {
		for range 2 {
			for _, match := range round {
				match[0].beat(match[1])
			}
		}
		if round[0][0] == di {
			flo.sees("#situation", "You lost your match")
			await(screen, fitsTheBigScreen, true)
			await(flo, scrollsSideways, false)
		}
	}

	await(screen, `[...document.querySelectorAll(".podium .entrant")].map(e => e.textContent).join()`, "Bo,Ann,Cy,Di")
	await(screen, fitsTheBigScreen, true)
	await(screen, "location.href", link+"?big")
	audit("the podium", screen)
	bo.sees("#situation", "Your place is 1 of 6")
	audit("a finished knockout", bo)
	bo.pressElement(`document.querySelector("#round-3 .score")`)
	bo.sees("h1", "Ann against Bo")
	await(bo, `document.querySelectorAll(".results a").length`, 2)
	audit("a match's games", bo)
}

func TestAnArenaTakesAPlayerOnlyWhereTheyExpect(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	bo := site.Connect(site.Person("Bo"))
	id := site.StartTournament(bo.Identity, `"open":true,"format":"arena"`).ID
	page := server.URL + "/t/" + id
	ann := newPerson(t, "Ann")
	ann.usePhone()
	ann.visit(page)
	ann.enter()
	site.AskTournament(bo.Identity, id, "join", "")
	site.AskTournament(bo.Identity, id, "start", "")

	ann.awaitNewGame("Bo")
	first := ann.url()
	ann.sees("#next-step", "Move within 2")
	ann.lacks("[data-action=askTakeback]")
	ann.fitsTheScreen()
	ann.move(1, 1)
	bo.Await(path.Base(first), 2)
	bo.Move(path.Base(first), 1, 1)
	audit("a game of an arena", ann)
	ann.press("Tournament")
	ann.sees(".paired", "has begun")
	for _, other := range []string{"/leaderboard", "/tv", "/"} {
		ann.visit(server.URL + other)
		ann.sees(".paired", "has begun")
	}
	ann.press("Your tournament game has begun")
	ann.awaitLive()
	ann.visit(page)
	await(ann, "location.href", first)

	ann.awaitLive()
	ann.press("Pause after this game")
	ann.sees("#notice", "no new game")
	bo.Do("resign", path.Base(first), "")
	ann.sees("#next-step", "Back to the standings")
	ann.lacks("[data-action=offerRematch]")
	run(ann, chromedp.Reload())
	ann.sees("#situation", "You are paused")
	audit("the standings of an arena", ann)

	site.AskTournament(bo.Identity, id, "withdraw", "")
	ann.press("Come back")
	ann.sees("#situation", "Waiting for an opponent")
	ann.openGame(first)
	site.AskTournament(bo.Identity, id, "join", "")
	ann.sees(".paired", "has begun")
	await(ann, `document.querySelector("#next-step").textContent`, "")
	await(ann, "location.href", first)
	ann.press("Your tournament game has begun")
	ann.awaitNewGame("Bo")
	bo.AwaitState(strings.TrimPrefix(ann.url(), server.URL+"/g/"), "the second game", func(s *protocol.State) bool { return s.Status == protocol.Play })
}

func TestTheBigScreenTellsApartTwoWithOneName(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	first, second := site.Connect(site.Person("Sam")), site.Person("Sam")
	id := site.StartTournament(first.Identity, `"open":true,"format":"swiss"`).ID
	site.AskTournament(first.Identity, id, "join", "")
	site.AskTournament(second, id, "join", "")
	site.AskTournament(first.Identity, id, "start", "")
	game := testbed.Nth[*protocol.State](first, 0).Game

	screen := newPerson(t, "The big screen")
	screen.visit(server.URL + "/t/" + id + "?big")
	screen.sees("ttt-tv[data-link=live] .tile .O", "Sam (2)")
	first.Do("resign", game, "")
	screen.sees(".tile .outcome", "Sam (2)\u2069 wins by resignation")
}

package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

const tiles = `[...document.querySelectorAll(".wall li")].map(tile => tile.dataset.game + ":" + tile.querySelectorAll(".marks use").length).join()`

func TestTheWallFollowsLiveGamesOnOneConnection(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, wall := testbed.Visit(t, server.URL), newPerson(t, "Wall")
	wall.expectOutage()
	device := site.Connect(site.Person("North"))
	device.Create(`"O":"me"`)
	first := device.Create(`"O":"me","public":true`)
	wall.visit(server.URL + "/tv")
	second := device.Create(`"O":"me","public":true,"width":7,"clock":{"initialMs":60000}`)
	await(wall, tiles, first+":0,"+second+":0")
	device.Move(second, 6, 0)
	await(wall, tiles, first+":0,"+second+":1")
	wall.sees(".wall li:last-child .clock", "1:00")
	if connections := site.Metric("tictactoe_connections"); connections != 2 {
		t.Errorf("%v connections, with the player's", connections)
	}

	server.Restart()
	device = site.Connect(device.Identity)
	device.Do("move", first, `"seq":1,"x":0,"y":0`)
	await(wall, tiles, first+":1,"+second+":1")
	device.Do("resign", first, "")
	wall.sees(".outcome", "X wins")
	await(wall, tiles, second+":1")
}

func TestTheBigScreenMovesOnAndThenOffersAMatchBetweenBots(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, screen := testbed.Visit(t, server.URL), newPerson(t, "Screen")
	device := site.Connect(site.Person("North"))
	older, newer := device.Create(`"O":"me","public":true`), device.Create(`"O":"me","public":true`)
	screen.visit(server.URL + "/tv?big")
	await(screen, tiles, newer+":0")
	device.Do("resign", newer, "")
	await(screen, tiles, older+":0")
	device.Do("resign", older, "")
	screen.press("Start a match between bots")
	screen.sees(".side.O", "hard")
	await(screen, `document.querySelectorAll(".marks use").length > 0`, true)
	await(screen, `/^[A-Z][a-z]+ [A-Z][a-z]+$/.test(document.querySelector("#me .name").textContent)`, true)
}

func TestTheBigScreenWaitsOutALongThinkButNotADesertedGame(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, screen := testbed.Visit(t, server.URL), newPerson(t, "Screen")
	north := site.Connect(site.Person("North"))
	slow := north.Create(`"O":"me","public":true`)
	screen.visit(server.URL + "/tv?big")
	screen.sees("[data-link=live]", "North")
	// The page's time runs fast, and it asks for the list only once its game has stalled.
	eval[chromedp.Void](screen, `{
		const now = performance.now.bind(performance), send = fetch;
		performance.now = () => now() * 200;
		window.polls = 0;
		void (window.fetch = (...request) => (polls++, send(...request)));
	}`)
	await(screen, "polls > 1", true)
	await(screen, tiles, slow+":0")

	againstBot := north.Create(`"O":"bot:easy","public":true`)
	await(screen, tiles, againstBot+":0")
	north.Do("leave", againstBot, "")
	await(screen, tiles, slow+":0")
}

func TestALateArrivalStepsBackAndThenReplaysAndAnalyses(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	x, o, game := testbed.Visit(t, server.URL).Pair("")
	x.Move(game, 0, 0)
	o.Move(game, 0, 1)
	fan := newPerson(t, "Fan")
	fan.usePhone()
	fan.openGame(server.URL + "/g/" + game)
	fan.lacks("[data-action=analyse]")
	fan.sees("#is-it-yours", "Continue on this device")
	fan.fitsTheScreen()

	fan.use("back")
	x.Move(game, 1, 0)
	fan.seesHeadline("South to move")
	allSeeBoard("X../.../...", fan)
	fan.use("toEnd")
	o.Move(game, 1, 1)
	x.Move(game, 2, 0)
	allSeeBoard("XXX/OO./...", fan)

	fan.typeKeys(kb.Home, kb.ArrowRight, kb.ArrowRight)
	fan.sees("#detail", "Move 2 of 5: O at column 1, row 2.")
	fan.use("autoplay")
	allSeeBoard("XX./O../...", fan)
	fan.sees("#detail", "3 in a row.")

	fan.press("Analyse")
	fan.sees("#detail", "O’s move 2 lost the game (proved). The dotted mark, column 2, row 2, holds a tie (proved).")
	await(fan, cellButton(2, 2)+".ariaLabel", "empty, column 2, row 2, better move")
	fan.sees("ttt-strip", "After move 2: a win for X (proved)")
	fan.fitsTheScreen()
	for _, file := range []struct {
		link, ending, part string
		count              int
	}{{"#save-json", ".json", `"status":"WIN"`, 1}, {"#save-svg", "-move-2.svg", "<circle", 1}} {
		link := js(`document.querySelector(%s)`, file.link)
		await(fan, link+".download", "North-vs-South-"+game[:8]+file.ending)
		if body := testbed.Visit(t, eval[string](fan, link+".href")).Request("GET", "", "").Body; strings.Count(body, file.part) != file.count {
			t.Errorf("%s saves %s", file.link, body)
		}
	}

	audit("an analysed game", fan)
	fan.pressElement(`document.querySelectorAll("ttt-strip .level")[1]`)
	allSeeBoard("X../.../...", fan)
	await(fan, `document.querySelector("ttt-strip").ariaValueText`, "After move 1: a tie with best play (proved)")
	fan.typeKeys(kb.ArrowUp, kb.ArrowRight)
	allSeeBoard("XX./O../...", fan)
}

func TestAPlayerContinuesOnAnotherDevice(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south := newGame(t, server.URL, server.URL)
	game := north.url()
	north.visit(server.URL + "/link")
	north.press("Show a code")
	north.sees("#code", "-")
	link := eval[string](north, `document.querySelector("#link-url").textContent`)

	phone := newPerson(t, "North's phone")
	phone.usePhone()
	phone.visit(link)
	phone.press("Continue here")
	await(phone, "location.href", game)
	phone.awaitLive()
	phone.move(1, 1)
	south.seesHeadline("Your turn")

	late := newPerson(t, "Late")
	late.tolerate("status of 404")
	late.visit(server.URL + "/link")
	late.fill("#take input", link[strings.Index(link, "#")+1:])
	late.press("Continue here")
	late.sees("#notice", "That code is wrong, used")
}

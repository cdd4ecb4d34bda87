package browsertest

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestATournamentIsMadeWatchedAndReplayed(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	maker := newPerson(t, "Maker")
	maker.usePhone()
	maker.tolerate("status of 400")
	maker.visit(server.URL)
	maker.press("Tournaments")
	maker.press("easy")
	maker.press("Start the tournament")
	maker.sees(".refusal", "needs 2 to")
	audit("a refused tournament", maker)

	maker.press("random")
	maker.fill("[name=games]", "24")
	maker.fill("[name=paceMs]", "50")
	maker.press("Start the tournament")
	maker.sees("h1", "easy vs random")
	maker.sees("#summary", "Finished")
	maker.sees("#summary", "24 games")
	maker.sees("#verdict", "easy is the stronger")
	maker.lacks("#order, #in-play")
	await(maker, scrollsSideways, false)
	audit("a finished tournament", maker)

	page, site := maker.url(), testbed.Visit(t, server.URL)
	await(maker, `document.querySelectorAll("#exports a").length`, 7)
	for _, export := range eval[[]string](maker, `[...document.querySelectorAll("#exports a")].map(a => a.pathname)`) {
		want := "random"
		if path.Ext(export) == ".zip" {
			want = ".psq"
		}
		if got := site.Request("GET", export, ""); got.Status != http.StatusOK || !strings.Contains(got.Body, want) {
			t.Errorf("%s gives %d %s", export, got.Status, got.Body)
		}
	}
	maker.press("Later")
	await(maker, `document.querySelectorAll(".results a").length`, 4)
	maker.pressElement(`document.querySelector(".results li:last-child a")`)
	maker.sees(".replay", "")
	maker.fitsTheScreen()
	maker.press("Tournament")
	await(maker, "location.href", page)
}

func TestOnlyItsMakerStopsAndResumesATournament(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	stranger := site.Connect(site.Person("Stranger"))
	stranger.Create(`"O":"me","public":true`)
	maker, audience := newPerson(t, "Maker"), newPerson(t, "Audience")
	audience.visit(server.URL + "/t")
	maker.visit(server.URL + "/t")
	maker.press("easy")
	maker.press("medium")
	maker.fill("[name=games]", "5000")
	maker.fill("[name=paceMs]", "150")

	site.Connect(site.Bot("latecomer"))
	maker.sees("#guests", "latecomer") // which must not have cost the form what was entered
	maker.press("Start the tournament")
	audience.press("easy vs medium")
	audience.sees("#summary", "of 5,000 games")
	audience.sees(".tile", "medium")
	audience.sees(".results", "–")
	audience.lacks("#order")
	audit("a running tournament", audience)

	maker.press("Stop")
	audience.sees("#summary", "Stopped")
	audience.lacks("#in-play")
	await(maker, focusedName, "Resume")
	maker.press("Resume")
	audience.sees("#in-play ttt-tv[data-link=live] .tile", "medium")
	first := eval[string](audience, `document.querySelector(".wall li")?.dataset.game ?? ""`)
	await(audience, js(`[...document.querySelectorAll(".wall li")].every(li => li.dataset.game !== %s)`, first), true)
	audience.sees(".tile", "medium")
	await(audience, `document.querySelector(".wall").textContent.includes("Stranger")`, false)
}

func TestAClassFitsAPhoneAndTheBigScreen(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	var class []*testbed.Client
	for i := range 30 {
		class = append(class, site.Connect(site.Bot(fmt.Sprintf("%02d%s", i, strings.Repeat("w", 30)))))
	}
	teacher := newPerson(t, "Teacher")
	teacher.usePhone()
	teacher.visit(server.URL + "/t")
	await(teacher, scrollsSideways, false)
	teacher.press("Tick them all")
	eval[chromedp.Void](teacher, `document.querySelector("[name=format]").value = "swiss"`)
	teacher.fill("[name=games]", "1")
	teacher.fill("[name=paceMs]", "60000") // so that bots which never move stay on the wall
	teacher.press("Start the tournament")
	teacher.sees("h1", "Swiss of 30 bots")
	teacher.sees("#standings", "no game to rate")

	for _, bot := range class {
		bot.Do("join", testbed.Nth[*protocol.Challenge](bot, 0).Game, "")
	}
	teacher.press("Big screen")
	run(teacher, chromedp.EmulateViewport(1920, 1080))
	teacher.touch = false
	await(teacher, `document.querySelectorAll(".projected .tile").length`, 15)
	await(teacher, `document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth`, true)
	audit("the big screen", teacher)

	teacher.press("All details")
	teacher.usePhone()
	await(teacher, `document.querySelectorAll("#crosstable td").length`, 30*30)
	await(teacher, scrollsSideways, false)
}

func TestAConnectedBotIsChallengedFromTheLobby(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, north := testbed.Visit(t, server.URL), newPerson(t, "North")
	north.visit(server.URL)
	north.lacks("#guests")
	bot := site.Connect(site.Bot("visiting-bot"))
	north.sees("#guests", "visiting-bot")
	audit("the lobby with a bot", north)
	north.press("Roomy")
	north.press("Swap rule") // which is only for the house's bots
	north.press("visiting-bot")

	challenge := testbed.Nth[*protocol.Challenge](bot, 0)
	bot.Do("join", challenge.Game, "")
	north.seesHeadline("Your turn")
	if challenge.Width != 5 || challenge.Game != path.Base(north.url()) {
		t.Errorf("at %s the challenge is %+v", north.url(), challenge)
	}

	north.visit(server.URL)
	north.start("Play the computer")
	north.sees("#detail", "may take over your first move")
}

func TestInACrowdATournamentsBoardsGoOnWithoutASocket(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, viewer := testbed.Visit(t, server.URL), newPerson(t, "Viewer")
	page := "/t/" + site.StartTournament(site.Person("North"), `"entrants":["easy","medium"],"games":5000,"paceMs":150`).ID
	viewer.visit(server.URL + page)
	viewer.sees("ttt-tv[data-link=live] .tile", "medium")

	testbed.Eventually(t, "there is a crowd", func() bool {
		return strings.Contains(site.Request("GET", page, "", "X-Live-Part: 1").Body, "snapshots")
	})
	viewer.sees("#snapshots .tile", "medium")
	testbed.Eventually(t, "the socket is closed", func() bool { return site.Metric("tictactoe_connections") == 0 })
	first := eval[string](viewer, `document.querySelector(".wall a")?.href ?? ""`)
	await(viewer, js(`[...document.querySelectorAll(".wall a")].every(a => a.href !== %s)`, first), true)
	viewer.sees("#snapshots .tile", "medium")
	audit("a tournament with a crowd", viewer)
}

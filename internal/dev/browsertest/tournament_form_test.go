package browsertest

import (
	"fmt"
	"path"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const seeding = `[...document.querySelectorAll("#seeding li")].map(li => li.querySelector("select").value + li.querySelector(".name").textContent).join(" ")`

func TestTheFormKeepsItsSeedingThroughAReconnectionAndBack(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	bot := site.Connect(site.Bot("guest"))
	maker := newPerson(t, "Maker")
	maker.usePhone()
	maker.visit(server.URL + "/t")
	for _, name := range []string{"medium", "guest", "easy"} {
		maker.press(name)
	}
	await(maker, seeding, "1medium 2guest 3easy")
	eval[chromedp.Void](maker, `document.querySelector("[aria-label='Seed of guest']").focus()`)
	maker.typeKeys(kb.ArrowUp)
	await(maker, seeding, "1guest 2medium 3easy")

	maker.lacks("#rounds")
	eval[chromedp.Void](maker, `document.querySelector("[name=format]").focus()`)
	maker.typeKeys(kb.ArrowDown, kb.ArrowDown)
	maker.fill("[name=rounds]", "1")
	bot.Close()
	maker.sees("#seeding small", "not connected")
	audit("the order of seeding", maker)
	site.Connect(bot.Identity)
	await(maker, `document.querySelector("[value=guest]")?.checked ?? false`, true)
	maker.lacks("#seeding li small")

	started := func() string {
		maker.press("Start the tournament")
		maker.sees("h1", "Swiss of 3 bots")
		report := site.Tournament(path.Base(maker.url()))
		if got, want := fmt.Sprint(report.Settings.Entrants, report.Settings.Rounds), "[guest medium easy] 1"; got != want {
			t.Errorf("the entrants and rounds are %s, want %s", got, want)
		}
		return report.ID
	}
	first := started()
	maker.goBack()
	await(maker, seeding, "1guest 2medium 3easy")
	if started() == first {
		t.Error("after Back, Start made no new tournament")
	}
}

func TestStartingAgainAfterALostAnswerMakesOneTournament(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	maker := newPerson(t, "Maker")
	maker.usePhone()
	maker.visit(server.URL + "/t")
	maker.press("easy")
	maker.press("random")
	eval[chromedp.Void](maker, `{
		const send = fetch;
		window.fetch = async (url, request) => {
			const response = await send(url, request);
			return String(url).endsWith("v1/tournaments") ? new Response("Bad Gateway", {status: 502}) : response;
		};
	}`)
	refused := func() { maker.sees(".refusal", "The server has a problem.") }
	maker.doubleTap("Start the tournament", refused)
	maker.press("Start the tournament")
	refused()
	run(maker, chromedp.Reload())
	maker.press("Start the tournament")
	maker.sees("h1", "easy vs random")

	var list struct{ Tournaments []tournament.Report }
	testbed.Visit(t, server.URL).Get("/v1/tournaments", &list)
	if len(list.Tournaments) != 1 {
		t.Errorf("there are %d tournaments", len(list.Tournaments))
	}
}

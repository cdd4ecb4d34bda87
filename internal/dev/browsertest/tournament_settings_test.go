package browsertest

import (
	"encoding/json"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// chooseOpenings gives the form's picker a file, whose text is a JavaScript expression.
func chooseOpenings(tab *tab, text string) {
	eval[chromedp.Void](tab, `{
		const picker = document.querySelector("#openings-file"), chosen = new DataTransfer();
		chosen.items.add(new File([`+text+`], "book.txt"));
		picker.files = chosen.files;
		picker.dispatchEvent(new Event("change", { bubbles: true }));
	}`)
}

func TestTheFormTakesEverySetting(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	maker := newPerson(t, "Maker")
	maker.usePhone()
	maker.visit(server.URL + "/t")
	maker.press("hard")
	maker.press("easy")
	maker.pressElement(`document.querySelector("#more summary")`)
	maker.press("Enter it again")
	maker.pressElement(`document.querySelector("[data-bot=easy] .leave-out")`)
	await(maker, `document.querySelector("[value=easy]").checked`, false)
	for selector, text := range map[string]string{
		"[name=games]": "4", "[name=paceMs]": "0", "[name=nodes]": "300", "[name=marginMs]": "900", "[name=seed]": "7", "[name=concurrency]": "1",
		"#shared-settings .clock-seconds": "10.5", "#shared-settings .clock-increment": "100", "#elo0": "0", "#elo1": "10", "#anchor-elo": "1500",
		"[data-key='3'] .alias": "weak", "[data-key='3'] .nodes": "20", "[data-key='3'] .clock-seconds": "2",
	} {
		maker.fill(selector, text)
	}
	chooseOpenings(maker, `"#".repeat(2 ** 20 + 1)`)
	maker.sees(".refusal", "book.txt is larger than 1 MiB")
	chooseOpenings(maker, `"0,0, 1,0\n0,0, 1,1\n0,0, 7,7\n"`)
	await(maker, `document.querySelector("#openings").value.length`, 27)
	eval[chromedp.Void](maker, `document.querySelector("#anchor").value = "3"`)
	await(maker, scrollsSideways, false)
	audit("the form with all its settings", maker)
	maker.press("Start the tournament")

	maker.sees("h1", "hard vs weak")
	maker.sees("#summary", "Finished")
	maker.sees("#summary", "300 nodes a move and a clock of 10.5s+100ms")
	for _, note := range []string{"with weak at 1500", "weak has 20 nodes a move and a clock of 2s+0s", "from a book: 2", "do not fit the board: 1"} {
		maker.sees(".notes", note)
	}
	maker.sees(".results", "weak")
	await(maker, scrollsSideways, false)
	audit("a tournament with notes", maker)

	var report tournament.Report
	got := testbed.Visit(t, server.URL).Request("GET", "/v1/tournaments/"+path.Base(maker.url()), "")
	if err := json.NewDecoder(strings.NewReader(got.Body)).Decode(&report); err != nil {
		t.Fatal(err)
	}
	if s := report.Settings; *s.MarginMs != 900 || *s.Seed != 7 || s.Concurrency != 1 || len(s.SPRT) != 2 || s.Bot("weak") != "hard" {
		t.Errorf("got %s", got.Body)
	}
}

func TestAnAbsentBotIsNamedAndItsMakerCanWithdrawIt(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	bot := site.Connect(site.Bot("truant"))
	maker, audience := newPerson(t, "Maker"), newPerson(t, "Audience")
	maker.usePhone()
	maker.visit(server.URL + "/t")
	for _, name := range []string{"easy", "medium", "truant"} {
		maker.press(name)
	}
	maker.fill("[name=games]", "200")
	maker.fill("[name=paceMs]", "100")
	maker.press("Start the tournament")
	maker.sees("h1", "Round robin of 3 bots")
	bot.Close()

	audience.visit(maker.url())
	audience.sees("#absent", "truant")
	audience.lacks("#absent button")
	maker.sees("#absent", "Withdraw")
	await(maker, scrollsSideways, false)
	audit("a tournament with an absent bot", maker)
	maker.pressElement(`document.querySelector("#absent button")`)
	maker.press("Yes, withdraw it")
	audience.sees(".notes", "Withdrawn: truant")
	audience.lacks("#absent")
}

func TestATournamentsPageGivesEachEntrantsTimes(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, viewer := testbed.Visit(t, server.URL), newPerson(t, "Viewer")
	made := site.StartTournament(site.Person("North"), `"entrants":["nightmare","easy"],"width":10,"height":10,"lineLength":5,"games":2,"thinkMs":20,"openingMoves":0`)
	viewer.usePhone()
	viewer.visit(server.URL + "/t/" + made.ID)
	viewer.sees("#summary", "Finished")
	viewer.sees("#times", "nightmare")
	await(viewer, scrollsSideways, false)
	audit("a tournament with times", viewer)
}

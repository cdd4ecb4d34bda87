package browsertest

import (
	"path"
	"testing"

	"github.com/chromedp/cdproto/page"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// newRatedGame returns North, on a phone, in a game with a stranger in which each has moved once.
func newRatedGame(t *testing.T, site string, north *tab) (stranger *testbed.Client, game string) {
	t.Helper()
	api := testbed.Visit(t, site)
	stranger = api.Connect(api.Person("South"))
	stranger.Do("seek", "", "")
	north.usePhone()
	north.visit(site)
	north.rename(north.name)
	game = path.Base(north.start("Find an opponent"))
	north.sees("#detail", "Each first move has 30 seconds")
	if stranger.Await(game, 1).Players.X.ID == stranger.Player.ID {
		stranger.Move(game, 0, 0)
		north.move(2, 2)
	} else {
		north.move(2, 2)
		stranger.Move(game, 0, 0)
	}
	stranger.Await(game, 3)
	return stranger, game
}

func TestARatedGameMovesToAnotherDeviceAndShowsTheRatingsChange(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north := newPerson(t, "North")
	stranger, game := newRatedGame(t, server.URL, north)
	const ratings = `[...document.querySelectorAll(".rating")].map(e => e.textContent).sort().join()`
	await(north, ratings, "1500?,1500?")

	north.press("More")
	north.press("Another device")
	north.sees("#code-dialog #code", "-")
	north.awaitLive()
	audit("a code over the game", north)
	laptop := newPerson(t, "Laptop")
	laptop.visit(server.URL + "/link")
	laptop.fill("#take input", eval[string](north, `document.querySelector("#link-url").textContent`))
	laptop.press("Continue here")
	await(laptop, "location.pathname", "/g/"+game)
	laptop.sees(".seat .note", "you")
	north.press("Back to the game")

	stranger.Do("resign", game, "")
	for _, tab := range []*tab{north, laptop} {
		tab.sees("#detail", "Your rating is now 1662 (+162).")
		await(tab, ratings, "1338? −162,1662? +162")
	}
	north.fitsTheScreen()
}

func TestAClaimIsOfferedOnlyWhenTheServerSaysThatItWillWork(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north := newPerson(t, "North")
	// The page is told of a wait of 5 s, which spares the test the minute.
	call(north, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `{
		const parse = JSON.parse;
		JSON.parse = text => parse(text, (key, value) => key === "claimMs" ? 5000 : value);
	}`})
	stranger, _ := newRatedGame(t, server.URL, north)
	stranger.Close()
	await(north, `document.querySelector(".away .note")?.textContent.endsWith("s left") && document.querySelector("[data-action=claim]").hidden`, true)
	north.press("Claim the win")
	north.sees("#notice", "s to come back")

	afterClaim := eval[string](north, `(async () => {
		const load = name => import(new URL(name, document.querySelector("script[src$='game/main.js']").src));
		const [{ GameView }, { detail, plainText }] = await Promise.all([load("view.js"), load("wording.js")]);
		const players = { X: { id: "n", name: "North" }, O: { id: "s", name: "South" } };
		const view = new GameView({ status: "WIN", winner: "X", reason: "abandoned", players, moves: [], offers: [] }, "n");
		view.away.add("O");
		return plainText(detail(view));
	})()`)
	if afterClaim != "South left the game." {
		t.Errorf("after a claim the page says %q", afterClaim)
	}
}

package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

const (
	marksDrawn    = `document.querySelectorAll("ttt-game .marks use").length`
	pickedVariant = `[...document.querySelectorAll(".stepper output")].map(e => e.value).join(" ")`
	watchedBots   = `[...document.querySelectorAll(".modes select")].map(e => e.value).join(" ")`
)

// choose picks an option of the list that has this name.
func (tab *tab) choose(name, option string) {
	tab.t.Helper()
	await(tab, js(`(list => {
		if (document.readyState !== "complete" || !list) return "";
		list.value = %s;
		list.dispatchEvent(new Event("change", {bubbles: true}));
		return list.value;
	})(document.getElementsByName(%s)[0])`, option, name), option)
}

func TestPlayingTheComputer(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	person := newPerson(t, "Person")
	person.usePhone()

	// A first game at any level takes two taps, under the name that was offered.
	person.visit(server.URL)
	person.press("random")
	offered := eval[string](person, `document.querySelector("ttt-name input").value`)
	person.start("Play the computer")
	await(person, `document.querySelector(".seat.X bdi").textContent`, offered)
	person.move(2, 2)
	await(person, marksDrawn, 2)

	person.resign()
	person.seesHeadline("random wins")
	person.press("Rematch")
	person.sees(".seat.O", "you")
	await(person, marksDrawn, 1)

	person.visit(server.URL)
	person.press("As O")
	person.start("Play the computer")
	person.sees(".seat.X", "random")
	person.seesHeadline("Your turn")
	await(person, marksDrawn, 1)

	// With X chosen by default, only a random draw can give O.
	for tries := 1; ; tries++ {
		person.visit(server.URL)
		person.press("Coin toss")
		person.start("Play the computer")
		person.seesHeadline("Your turn")
		if eval[int](person, marksDrawn) == 1 {
			break
		}
		if tries == 25 {
			t.Fatal("a random side is always X")
		}
	}
}

func TestTheComputersLevelIsDescribedAndRemembered(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	person := newPerson(t, "Person")
	person.usePhone()
	person.visit(server.URL)
	person.sees(".levels label:has(:checked)", "medium")
	person.press("nightmare")
	person.sees("#manner", "Perfect")
	await(person, scrollsSideways, false)

	person.visit(server.URL)
	person.sees("#manner", "Perfect")
	person.start("Play the computer")
	person.sees(".seat.O", "nightmare")
	person.move(1, 1)
	allSeeBoard("X../.O./...", person)

	// A bot that has gone is forgotten.
	eval[chromedp.Void](person, `localStorage.setItem("tictactoe.bot", "retired")`)
	person.visit(server.URL)
	person.start("Play the computer")
	person.sees(".seat.O", "medium")
}

func TestTheLobbySaysWhatIsProvedOfTheBoard(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	person := newPerson(t, "Person")
	person.visit(server.URL)
	for _, step := range []struct{ press, want string }{
		{"Classic", "A tie with best play"},
		{"Wider", "X can force a win, so O may swap sides"},
		{"Swap rule", "Unfair: X can force a win"},
		{"Roomy", "A tie with best play"},
		{"Gomoku", "X can force a win, by a published proof"},
		{"Exactly five", "X can force a win, by a published proof"},
		{"Wider", "We have no proof of who wins"},
		{"More in a row", "A tie with best play"},
	} {
		person.press(step.press)
		person.sees(".outlook", step.want)
	}
}

func TestTwoOnOneDevice(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	pair := newPerson(t, "Pair")
	pair.visit(server.URL)
	pair.fill("[name=nameX]", "Ada")
	pair.start("Two on this device")

	pair.seesHeadline("Ada to move")
	winTopRow(pair, pair)
	pair.seesHeadline("Ada wins")

	pair.press("Rematch")
	pair.seesHeadline("Player 2 to move")
	for _, cell := range [][2]int{{1, 1}, {2, 2}, {3, 3}, {2, 1}, {2, 3}, {1, 3}, {3, 1}, {3, 2}, {1, 2}} {
		pair.move(cell[0], cell[1])
	}
	pair.seesHeadline("It’s a tie")
	pair.sees("#detail", "The board is full")
}

func TestWatchingTwoBots(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	watcher := newPerson(t, "Watcher")
	watcher.visit(server.URL)
	await(watcher, watchedBots, "medium hard")
	watcher.choose("botX", "easy")
	watcher.choose("botO", "random")
	watcher.visit(server.URL)
	await(watcher, watchedBots, "easy random")
	first := watcher.start("Watch two bots")

	watcher.sees(".seat.X", "easy")
	watcher.sees(".seat.O", "random")
	watcher.sees("#detail", "You are watching")
	watcher.lacks(`.cells [aria-disabled="false"]`)
	watcher.press("Watch another")
	await(watcher, js(`location.href !== %s`, first), true)
	await(watcher, marksDrawn+" > 0", true)
}

func TestANewcomerIsNotToldToWaitBeforeTheSeekIsPlaced(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north := newPerson(t, "North")
	north.visit(server.URL)
	eval[chromedp.Void](north, `{
		const send = fetch;
		window.fetch = (url, options) => String(url).endsWith("v1/players")
			? new Promise(resolve => window.signUp = () => resolve(send(url, options)))
			: send(url, options);
	}`)

	north.press("Find an opponent")
	await(north, `"signUp" in window`, true)
	if said := eval[string](north, `document.querySelector("#seek-detail").textContent`); said != "Connecting…" {
		t.Errorf("with no player yet, the page says %q", said)
	}
	eval[chromedp.Void](north, "signUp()")
	north.sees("dialog", "The game starts when")
}

func TestFindingAnOpponent(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	north, south, passerBy := newPerson(t, "North"), newPerson(t, "South"), newPerson(t, "Passer-by")
	seek := func(tab *tab) {
		tab.visit(server.URL)
		tab.rename(tab.name)
		tab.press("Roomy")
		tab.press("Find an opponent")
	}

	seek(passerBy)
	passerBy.sees("dialog", "5×5, 4 in a row")
	passerBy.press("Stop looking")
	passerBy.lacks("dialog")

	seek(north)
	north.sees("dialog", "5×5, 4 in a row")

	// A seek is placed again after a restart, and one that was withdrawn is not.
	north.expectOutage()
	passerBy.expectOutage()
	server.Kill()
	north.sees("dialog", "Connecting")
	server.Restart()

	seek(south)
	north.sees(".seat", "South")
	south.sees(".seat", "North")
	allSeeBoard("...../...../...../...../.....", north, south)

	// The match is public, and so turns up in a lobby that was open all along.
	passerBy.sees("#live-games a", "North")
	eval[chromedp.Void](passerBy, `document.querySelector("#live-games a").focus()`)
	south.resign()
	north.press("New game")
	north.choose("botO", "random")
	north.start("Watch two bots")
	passerBy.sees("#live-games a", "random")
	if !eval[bool](passerBy, `document.querySelector("#live-games").contains(document.activeElement)`) {
		t.Error("refreshing the list lost the focus")
	}
}

func TestASeekerIsJoinedWithOneTap(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site, south := testbed.Visit(t, server.URL), newPerson(t, "South")
	site.Connect(site.Person("North")).Do("seek", "", `"width":4,"clock":{"initialMs":90000,"incrementMs":1500}`)
	south.usePhone()
	south.visit(server.URL)
	south.sees(".welcome p", "see who is waiting")
	south.sees("#seeks", "90 s, plus 1.5 s a move")
	audit("the lobby with a seeker", south)
	south.press("North")
	south.sees(".seat", "North")
	south.sees(".seat .clock", "1:30")
	allSeeBoard("..../..../....", south)
}

func TestTheLobbyRemembersItsChoices(t *testing.T) {
	t.Parallel()
	const choices = `document.querySelector("#clock").value + " " + [...new FormData(document.querySelector(".modes")).values()].join(" ")`
	server := testbed.Start(t)
	person := newPerson(t, "Person")
	person.visit(server.URL)
	for _, label := range []string{"Roomy", "Wider", "As O", "List in"} {
		person.press(label)
	}
	person.choose("clock", "180+2")
	person.fill("[name=nameX]", "Ada")
	person.fill("[name=nameO]", "Bo")
	person.visit(server.URL + "/?again")
	await(person, pickedVariant, "6 5 4")
	await(person, choices, "180+2 medium O Ada Bo medium hard")
	person.sees(".outlook", "X can force a win, so O may swap sides")

	for saved, want := range map[string]string{"99 4 7": "10 4 4", "99 12 5 exact": "20 12 5", "five": "3 3 3"} {
		eval[chromedp.Void](person, js(`localStorage.setItem("tictactoe.board", %s)`, saved))
		person.visit(server.URL)
		await(person, pickedVariant, want)
	}
}

func TestAnImpossibleBoardCannotBeChosen(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	person := newPerson(t, "Person")
	person.visit(server.URL)

	for _, step := range []struct{ press, want string }{
		{"Narrower", "3 3 3"},
		{"More in a row", "3 3 3"},
		{"Fewer in a row", "3 3 3"},
		{"Gomoku", "15 15 5"},
		{"Wider", "16 15 5"},
		{"Fewer in a row", "10 10 4"},
		{"Wider", "10 10 4"},
		{"More in a row", "10 10 5"},
		{"Taller", "10 11 5"},
		{"Roomy", "5 5 4"},
		{"Wider", "6 5 4"},
		{"Taller", "6 6 4"},
		{"More in a row", "6 6 5"},
		{"Shorter", "6 5 5"},
		{"More in a row", "6 5 5"},
		{"Shorter", "6 4 4"},
	} {
		person.press(step.press)
		await(person, pickedVariant, step.want)
	}
	person.start("Two on this device")
	allSeeBoard("....../....../....../......", person)
	person.sees("#detail", "4 in a row")

	// The lobby works again when it is come back to.
	person.goBack()
	person.press("random")
	person.start("Play the computer")
	person.sees(".seat.O", "random")
}

func TestAnUnknownGameLeadsBackToTheLobby(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	person := newPerson(t, "Person")
	person.tolerate("status of 404")
	person.visit(server.URL + "/g/00000000-0000-4000-8000-000000000000")
	person.press("Go to the lobby")
	person.sees("button", "Play a friend")
}

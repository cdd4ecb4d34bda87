package webclient_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

var exactFive = rules.Variant{Rule: rules.Exact}.WithDefaults()

func TestPagesNameTheRuleAndKeepItInLinks(t *testing.T) {
	const name, query = "15×15, exactly 5 in a row", `?width=15&height=15&lineLength=5&rule=exact"`
	site := webclient.Site{Base: "/"}
	invited := stateOf(protocol.Waiting, north, nil)
	invited.Variant, invited.Swap = exactFive, true
	ratings := []webclient.LadderRating{{Player: *north, Latest: true}}
	for _, test := range []struct {
		page webclient.Page
		want []string
	}{
		{gamePage(south, invited), []string{`content="Gomoku, ` + name + `, with the swap rule"`, "Six or more do not win. Swap rule:"}},
		{webclient.Lobby{Seeks: []webclient.Seek{{Variant: exactFive, Swap: true}}}, []string{name, `data-rule="exact"`, `data-swap="true"`, "· swap rule"}},
		{webclient.TV{Live: []*protocol.State{invited}}, []string{name, `class="large"`}},
		{webclient.Leaderboard{Site: site, Variant: exactFive}, []string{name, "/leaderboard" + query}},
		{webclient.Profile{Site: site, Ratings: []webclient.Rating{{Variant: exactFive}}}, []string{name, "/leaderboard" + query}},
		{webclient.Ladder{Site: site, Variant: exactFive, Boards: []rules.Variant{exactFive}, Ratings: ratings}, []string{name, "/ladder" + query, "/ladder/n" + query}},
		{webclient.LadderBot{Site: site, Variant: exactFive}, []string{name, "/ladder" + query}},
	} {
		html := render(t, test.page)
		for _, want := range test.want {
			if !strings.Contains(html, want) {
				t.Errorf("%T lacks %s", test.page, want)
			}
		}
	}
}

func TestTheLeaderboardOffersEachBoardOnceInOrderOfSize(t *testing.T) {
	var names []string
	for _, board := range (webclient.Leaderboard{Variant: exactFive, Rated: []rules.Variant{exactFive, {Width: 4, Height: 3, LineLength: 3}}}).Choices() {
		names = append(names, board.Name())
	}
	if want := []string{"3x3-3", "4x3-3", "5x5-4", "15x15-freestyle", "15x15-exact"}; !slices.Equal(names, want) {
		t.Errorf("the boards are %v, want %v", names, want)
	}
}

func TestALadderGameIsNotATournaments(t *testing.T) {
	state := stateOf(protocol.Play, north, south)
	state.Tournament = protocol.LadderTournament
	for page, want := range map[string]string{
		render(t, gamePage(north, state)): `href="/ladder?width=3&height=3&lineLength=3">Ladder</a>`,
		render(t, webclient.Lobby{Site: webclient.Site{Player: north}, Mine: []*protocol.State{state}, Live: []*protocol.State{state}}): "<strong>The ladder</strong>",
	} {
		if !strings.Contains(page, want) || strings.Contains(page, ">Tournament<") || strings.Contains(page, "Your tournament game") {
			t.Errorf("the page lacks %s, or speaks of a tournament", want)
		}
	}
}

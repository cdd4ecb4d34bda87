package webclient_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

var (
	north = &protocol.Player{ID: "n", Name: "North"}
	south = &protocol.Player{ID: "s", Name: "South"}
)

// stateOf returns a 3×3 game in which X has moved once.
func stateOf(status protocol.Status, x, o *protocol.Player) *protocol.State {
	state := &protocol.State{
		Game:    "0b8f4a52-5d0e-4c57-9a43-7f1de2c6b790",
		Variant: rules.Variant{Width: 3, Height: 3, LineLength: 3},
		Players: protocol.Sides[*protocol.Player]{X: x, O: o},
		Board:   [][]string{{"", "", ""}, {"", "", "X"}, {"", "", ""}},
		Moves:   []rules.Cell{{X: 2, Y: 1}},
		Status:  status,
	}
	if status == protocol.Play {
		state.Turn = rules.O
	}
	if status == protocol.Win {
		state.Winner = rules.X
	}
	return state
}

func gamePage(visitor *protocol.Player, state *protocol.State) webclient.Game {
	return webclient.Game{
		Site:       webclient.Site{Base: "/", Player: visitor},
		State:      state,
		Invitation: webclient.Invitation{URL: "https://example.com/g/" + state.Game, Reach: webclient.Anywhere},
	}
}

// everyPage returns each kind of page, with text wherever a page takes some.
func everyPage(base, text string) []webclient.Page {
	player := &protocol.Player{ID: "p", Name: text}
	site := webclient.Site{Base: base, Player: player}
	playing := stateOf(protocol.Play, north, player)
	site.HasDashboard = true
	summary := webclient.TournamentSummary{ID: "t", Title: text, Lead: text, Begun: true, Running: true}
	chart := webclient.Chart{Across: webclient.Axis{Places: []float64{0}}, Lines: []webclient.Line{{Name: text, Values: []float64{1}}}}
	entrant := webclient.Entrant{Seed: 1, Name: text, Player: "p"}
	round := webclient.Round{Matches: []webclient.Match{{Sides: [2]webclient.MatchSide{{Entrant: entrant}}, Scored: true}}}
	bots := webclient.Tournament{
		Site: site, TournamentSummary: summary, IsMaker: true, Live: []*protocol.State{playing}, Ratings: &chart, Absent: []string{text},
		Standings:  webclient.Standings{Rows: []webclient.Standing{{Entrant: entrant, LastForfeit: text}}},
		Verdict:    &webclient.Verdict{First: text, SPRT: &webclient.SPRT{}},
		Crosstable: []webclient.CrossRow{{Entrant: entrant, Cells: []webclient.CrossCell{{Score: webclient.Score{Wins: 1}}}}},
		Listed:     []webclient.GameRow{{ID: "g", X: *player, Reason: text}},
		Pages:      []webclient.PageLink{{Name: "First", From: 1}},
		Exports:    []string{"games.csv"},
	}
	open := bots
	open.Open, open.Joinable, open.Terms.Clock, open.Bots = true, true, &protocol.Clock{}, []string{text}
	open.Pairings, open.Entry = &round, &webclient.Entry{Standing: bots.Standings.Rows[0]}
	finished, waiting := open, open
	finished.Running, finished.Bracket, finished.Podium = false, []webclient.Round{round}, []webclient.Step{{Entrants: []webclient.Entrant{entrant}}}
	waiting.Begun, waiting.Waiting, waiting.Entry = false, true, nil
	var pages []webclient.Page
	for _, page := range []webclient.Tournament{bots, open, finished, waiting} {
		big := page
		big.Big = true
		pages = append(pages, page, big)
	}
	listed := []webclient.TournamentSummary{summary}
	return append(pages,
		webclient.Tournaments{Site: site, Guests: []string{text}, Listed: listed, Own: listed, Later: true, Next: "1"},
		webclient.EntrantGames{Site: site, TournamentSummary: summary, Of: entrant, Against: entrant, Listed: bots.Listed, Later: true, Next: 2},
		webclient.Dashboard{Site: site, BotCharts: []webclient.Chart{chart}, Bots: []webclient.BotRow{{Name: text}}},
		webclient.Lobby{Site: site, Bots: []string{"random"}, Mine: []*protocol.State{playing}, Live: []*protocol.State{playing}},
		webclient.Game{Site: site, State: stateOf(protocol.Waiting, player, nil)},
		webclient.Game{Site: webclient.Site{Base: base}, State: playing},
		webclient.Problem{Site: site, Title: text, Message: text},
	)
}

func render(t *testing.T, page webclient.Page) string {
	t.Helper()
	html, err := webclient.Render(page)
	if err != nil {
		t.Fatal(err)
	}
	return string(html)
}

func TestGamePageSaysHowTheGameStandsWithoutScripts(t *testing.T) {
	tests := []struct {
		visitor *protocol.Player
		state   *protocol.State
		want    string
	}{
		{north, stateOf(protocol.Waiting, north, nil), "Waiting for an opponent"},
		{south, stateOf(protocol.Play, north, south), "Your turn"},
		{north, stateOf(protocol.Play, north, south), "South to move"},
		{nil, stateOf(protocol.Play, north, south), "South to move"},
		{north, stateOf(protocol.Play, north, north), "North to move"},
		{north, stateOf(protocol.Win, north, south), "You win!"},
		{south, stateOf(protocol.Win, north, south), "North wins"},
		{south, stateOf(protocol.Tie, north, south), "It’s a tie"},
		{north, stateOf(protocol.Aborted, north, nil), "Game called off"},
	}
	for _, test := range tests {
		html := render(t, gamePage(test.visitor, test.state))
		if want := "<title>" + test.want + " · "; !strings.Contains(html, want) {
			t.Errorf("a %s game seen by %v lacks %q", test.state.Status, test.visitor, want)
		}
		if !strings.Contains(html, `<g transform="translate(2.5 1.5)"><use class="mark X"`) {
			t.Errorf("a %s game does not show X's move", test.state.Status)
		}
	}
}

func TestInvitationSaysHowFarItReaches(t *testing.T) {
	note := regexp.MustCompile(`[A-Z][a-z ]+ only\.`)
	for reach, want := range map[webclient.Reach]string{
		webclient.Anywhere:    "",
		webclient.SameNetwork: "Same network only.",
		webclient.ThisDevice:  "This device only.",
	} {
		page := gamePage(north, stateOf(protocol.Waiting, north, nil))
		page.Invitation.Reach = reach
		if got := note.FindString(render(t, page)); got != want {
			t.Errorf("the note for %s is %q, want %q", reach, got, want)
		}
	}
}

func TestASeatKeptForABotIsNotOffered(t *testing.T) {
	state := stateOf(protocol.Waiting, north, nil)
	state.Invited = &protocol.Sides[*protocol.Player]{O: &protocol.Player{ID: "b", Name: "random", Bot: true}}
	if strings.Contains(render(t, gamePage(south, state)), "Join the game") {
		t.Error("the page offers the bot's seat")
	}
}

func TestTextIsNeverMarkup(t *testing.T) {
	for _, page := range everyPage("/", `"></script></title><img src=x>`) {
		if strings.Contains(render(t, page), "<img") {
			t.Errorf("%T lets text become an element", page)
		}
	}
}

func TestEveryPathIsUnderTheBase(t *testing.T) {
	path := regexp.MustCompile(`(?:href|src|data-base)="(/[^"]*)"`)
	for _, page := range everyPage("/games/ttt/", "North") {
		matches := path.FindAllStringSubmatch(render(t, page), -1)
		if len(matches) == 0 {
			t.Errorf("%T has no links", page)
		}
		for _, match := range matches {
			if !strings.HasPrefix(match[1], "/games/ttt/") {
				t.Errorf("%T links to %s", page, match[1])
			}
		}
	}
}

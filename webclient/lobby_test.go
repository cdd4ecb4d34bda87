package webclient_test

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

func TestTheLobbyClaimsOnlyWhatItIsToldIsProved(t *testing.T) {
	html := render(t, webclient.Lobby{Outlooks: map[rules.Variant]webclient.Outlook{
		{Width: 3, Height: 3, LineLength: 3}: webclient.Tied,
		{Width: 5, Height: 4, LineLength: 3}: webclient.XWins,
	}})
	for _, want := range []string{
		`>A tie with best play</p>`, `"A tie with best play":["3 3 3"]`, `"Unfair: X can force a win":["5 4 3"]`,
		`by a published proof":["15 15 5 freestyle","15 15 5 exact"]`,
	} {
		if !strings.Contains(html, want) {
			t.Errorf("the lobby lacks %s", want)
		}
	}
}

func TestThePresetsAreProvedTiesAndGomoku(t *testing.T) {
	for _, preset := range (webclient.Lobby{}).Presets() {
		if preset.Variant.Name() != "15x15-freestyle" && bots.Proved(preset.Variant) != bots.Tie {
			t.Errorf("%s is not a proved tie", preset.Name)
		}
	}
}

func TestASeeksClockIsDescribed(t *testing.T) {
	for clock, want := range map[protocol.Clock]string{
		{}:                                      "No clock",
		{InitialMs: 180_000, IncrementMs: 2000}: "3 min, plus 2 s a move",
		{InitialMs: 90_000, IncrementMs: 100}:   "90 s, plus 0.1 s a move",
		{InitialMs: 7_200_000}:                  "2 h",
		{IncrementMs: 5000}:                     "5 s a move",
	} {
		if got := (webclient.Seek{Clock: clock}).ClockText(); got != want {
			t.Errorf("%+v is %q, want %q", clock, got, want)
		}
	}
}

func TestEveryHouseBotIsOfferedAndDescribed(t *testing.T) {
	html := render(t, webclient.Lobby{Bots: bots.HouseNames()})
	for _, name := range bots.HouseNames() {
		if _, after, found := strings.Cut(html, `value="`+name+`" data-manner="`); !found || after[0] == '"' {
			t.Errorf("%s is missing, or has no description", name)
		}
	}
}

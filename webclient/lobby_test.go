package webclient_test

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

func TestTheLobbyClaimsOnlyWhatItIsToldIsProved(t *testing.T) {
	html := render(t, webclient.Lobby{Outlooks: map[rules.Variant]webclient.Outlook{
		{Width: 3, Height: 3, LineLength: 3}: webclient.Tied,
		{Width: 5, Height: 4, LineLength: 3}: webclient.XWins,
	}})
	for _, want := range []string{
		`>A tie with best play</p>`, `"A tie with best play":["3 3 3"]`, `"X can force a win":["5 4 3"]`,
	} {
		if !strings.Contains(html, want) {
			t.Errorf("the lobby lacks %s", want)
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

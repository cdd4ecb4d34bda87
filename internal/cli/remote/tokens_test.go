package remote

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestMain(m *testing.M) {
	testbed.Main(m)
}

func TestABotKeepsItsOwnToken(t *testing.T) {
	server := testbed.Start(t)
	address := Address{Server: server.URL}
	useEmptyConfig(t)
	tokenWith := func(environment, name string) string {
		t.Helper()
		t.Setenv("TICTACTOE_TOKEN", environment)
		token, err := address.BotToken(t.Context(), name)
		if err != nil || token == "" {
			t.Fatalf("%s got %q, %v", name, token, err)
		}
		return token
	}

	mine := tokenWith("", "mine")
	namesake := testbed.Visit(t, server.URL).Person("mine").Token
	for _, environment := range []string{"", "unknown", namesake, tokenWith(mine, "other")} {
		if got := tokenWith(environment, "mine"); got != mine {
			t.Errorf("with TICTACTOE_TOKEN=%s, the token changed to %s", environment, got)
		}
	}
	if person, _, err := profileAt(t, server.URL).Find(t.Context()); person != nil || err != nil {
		t.Errorf("a person would sign in as %v, %v", person, err)
	}

	useEmptyConfig(t)
	if _, err := address.BotToken(t.Context(), "mine"); !strings.Contains(fmt.Sprint(err), `Another bot is named "mine"`) {
		t.Errorf("a taken name gave %v", err)
	}
	if got := tokenWith(mine, "mine"); got != mine {
		t.Errorf("its own TICTACTOE_TOKEN gave %s", got)
	}
}

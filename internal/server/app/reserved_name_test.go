package app_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestAGuestKeepsTheNameOfANewHouseBot(t *testing.T) {
	t.Parallel()
	var guest testbed.Identity
	site := testbed.Serve(t, func(c *app.Config) {
		old, err := store.Open(t.Context(), c.Database)
		if err == nil {
			err = old.Close()
		}
		want(t, "making the database", err, nil)
		want(t, "saving the guest", store.OpenShared(t.Context(), c.Database, func(s *store.Store) (err error) {
			guest.Player, guest.Token, err = s.CreatePlayer(t.Context(), "casual", true)
			return err
		}), nil)
	})
	bot := site.Connect(guest)
	var list struct {
		Bots []struct {
			Name  string
			House bool
		}
	}
	site.Get("/v1/bots", &list)
	want(t, "bots", fmt.Sprint(list.Bots), "[{random true} {easy true} {house-casual true} {medium true} {hard true} {nightmare true} {casual false}]")
	want(t, "the lobby's description", strings.Contains(site.Request("GET", "/", "").Body, `value="house-casual" data-manner="Always`), true)

	x := site.Connect(site.Person("North"))
	challenge := x.Create(`"O":"bot:casual"`)
	bot.Do("join", challenge, "")
	joined := x.AwaitState(challenge, "the guest", func(s *protocol.State) bool { return s.Players.O != nil })
	want(t, "who has the name", *joined.Players.O, guest.Player)
	game := x.Create(`"O":"bot:house-casual"`)
	x.Move(game, 1, 1)
	x.AwaitState(game, "the house bot's reply", func(s *protocol.State) bool { return len(s.Moves) == 2 })
}

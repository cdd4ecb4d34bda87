package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
)

type listedBot struct {
	protocol.Player
	House bool `json:"house"`
}

func (a *api) listBots(w http.ResponseWriter, r *http.Request) error {
	return a.sendShared(w, r, "application/json", share.Key{Name: "bots"}, func() (body, error) {
		var all []listedBot
		for _, bot := range a.HouseBots {
			all = append(all, listedBot{bot.Player, true})
		}
		guests, _ := a.Hub.ConnectedBots(r.Context()) // without those of a node that does not answer
		for _, bot := range guests {
			all = append(all, listedBot{bot, false})
		}
		return priority.Build(r.Context(), a.Builders, func() (body, error) { return encodeJSON(map[string]any{"bots": all}, nil) })
	})
}

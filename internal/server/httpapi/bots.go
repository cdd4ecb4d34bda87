package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
)

type botList struct {
	hub    *hub.Hub
	house  []hub.HouseBot
	shared *sharedBodies
}

type listedBot struct {
	protocol.Player
	House bool `json:"house"`
}

func (h botList) get(w http.ResponseWriter, r *http.Request) error {
	return h.shared.send(w, r, "application/json", share.Key{Name: "bots"}, func() (body, error) {
		var all []listedBot
		for _, bot := range h.house {
			all = append(all, listedBot{bot.Player, true})
		}
		guests, _ := h.hub.ConnectedBots(r.Context()) // without those of a node that does not answer
		for _, bot := range guests {
			all = append(all, listedBot{bot, false})
		}
		return priority.Build(r.Context(), h.shared.builders, func() (body, error) { return encodeJSON(map[string]any{"bots": all}, nil) })
	})
}

package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

// players serves /v1/me.
type players struct {
	store *store.Store
	hub   *hub.Hub
	auth  identity.Auth
}

func (h players) get(w http.ResponseWriter, r *http.Request) error {
	player, err := h.auth.Identify(r)
	if err != nil {
		return err
	}
	return h.send(w, r, player)
}

func (h players) rename(w http.ResponseWriter, r *http.Request) error {
	player, err := h.auth.Require(w, r, "Only a player has a name to change. Get a token from POST /v1/players.")
	if err != nil {
		return err
	}
	if player.Bot {
		return protocol.NotAllowed.Errorf("A bot's name is fixed. Make a new bot with POST /v1/players.")
	}
	var body struct {
		Name string `json:"name"`
	}
	if err := readJSON(w, r, &body, `{"name": "North"}`); err != nil {
		return err
	}
	player.Name, err = protocol.CleanName(body.Name)
	if err != nil {
		return err
	}
	if err := h.store.Rename(r.Context(), player.ID, player.Name); err != nil {
		return err
	}
	if err := h.hub.Rename(r.Context(), *player); err != nil {
		return err
	}
	return h.send(w, r, player)
}

// send answers with a player, who may be nil, and their unfinished games.
func (h players) send(w http.ResponseWriter, r *http.Request, player *protocol.Player) error {
	me := protocol.Welcome{Player: player, Games: []string{}}
	if player != nil {
		games, err := h.store.UnfinishedGames(r.Context(), player.ID)
		if err != nil {
			return err
		}
		me.Games = append(me.Games, games...)
	}
	h.auth.RefreshCookie(w, r, player)
	return writeJSON(w, http.StatusOK, me)
}

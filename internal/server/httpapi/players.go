package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/protocol"
)

func (a *api) getMe(w http.ResponseWriter, r *http.Request) error {
	player, err := a.Auth.Identify(r)
	if err != nil {
		return err
	}
	return a.sendMe(w, r, player)
}

func (a *api) renameMe(w http.ResponseWriter, r *http.Request) error {
	player, err := a.Auth.Require(w, r, "Only a player has a name to change. You are not signed in.")
	if err != nil {
		return err
	}
	if player.Bot {
		return protocol.NotAllowed.Errorf("A bot's name is fixed.").WithHint("Make a new bot with POST /v1/players.")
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
	if err := a.Store.Rename(r.Context(), player.ID, player.Name); err != nil {
		return err
	}
	if err := a.Hub.Rename(r.Context(), *player); err != nil {
		return err
	}
	return a.sendMe(w, r, player)
}

// sendMe answers with a player, who may be nil, and their unfinished games.
func (a *api) sendMe(w http.ResponseWriter, r *http.Request, player *protocol.Player) error {
	me := protocol.Welcome{Player: player, Games: []string{}}
	if player != nil {
		games, err := a.Store.UnfinishedGames(r.Context(), player.ID)
		if err != nil {
			return err
		}
		me.Games = append(me.Games, games...)
	}
	a.Auth.RefreshCookie(w, r, player)
	return writeJSON(w, http.StatusOK, me)
}

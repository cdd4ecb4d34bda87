package app

import (
	"errors"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/protocol"
)

func (s *server) createPlayer(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Name string  `json:"name"`
		Bot  bool    `json:"bot"`
		Link *string `json:"link"`
	}
	if err := readJSON(w, r, &body, `{"name": "North", "bot": false}`); err != nil {
		return err
	}
	// Neither a banned browser nor a stale page may swap the cookie for a new one.
	before, err := s.cookiePlayer(r)
	if err != nil {
		return err
	}
	if body.Link != nil {
		return s.useLink(w, r, *body.Link, before)
	}
	name, err := protocol.CleanName(body.Name)
	if err == nil && body.Bot {
		err = account.CheckBotName(body.Name)
	}
	if err != nil {
		return err
	}
	if err := s.signUps.spend(s.clientAddress(r)); err != nil {
		return err
	}

	player, token, err := s.store.CreatePlayer(r.Context(), name, body.Bot)
	if errors.Is(err, account.ErrNameTaken) {
		return protocol.NameTaken.Errorf("Another bot is named %q. Choose another name, or use that bot's token.", name)
	}
	if err == nil {
		s.signIn(w, r, player, token)
	}
	return err
}

func (s *server) signIn(w http.ResponseWriter, r *http.Request, player protocol.Player, token string) {
	s.setCookie(w, r, token)
	writeJSON(w, http.StatusCreated, map[string]any{"player": player, "token": token})
}

func (s *server) getMe(w http.ResponseWriter, r *http.Request) error {
	player, err := s.identify(w, r)
	var games []string
	if player != nil {
		games, err = s.store.UnfinishedGames(r.Context(), player.ID)
	}
	if err != nil {
		return err
	}
	writeMe(w, player, games)
	return nil
}

func (s *server) renameMe(w http.ResponseWriter, r *http.Request) error {
	player, err := s.identify(w, r)
	switch {
	case err != nil:
		return err
	case player == nil:
		return protocol.Unauthorized.Errorf("Only a player has a name to change. Get a token from POST /v1/players.")
	case player.Bot:
		return protocol.NotAllowed.Errorf("A bot's name is fixed. Make a new bot with POST /v1/players.")
	}
	var body struct {
		Name string `json:"name"`
	}
	if err := readJSON(w, r, &body, `{"name": "North"}`); err != nil {
		return err
	}
	if player.Name, err = protocol.CleanName(body.Name); err != nil {
		return err
	}
	if err := s.store.Rename(r.Context(), player.ID, player.Name); err != nil {
		return err
	}
	if err := s.hub.Rename(r.Context(), *player); err != nil {
		return err
	}
	games, err := s.store.UnfinishedGames(r.Context(), player.ID)
	if err != nil {
		return err
	}
	writeMe(w, player, games)
	return nil
}

func writeMe(w http.ResponseWriter, player *protocol.Player, games []string) {
	writeJSON(w, http.StatusOK, protocol.Welcome{Player: player, Games: append([]string{}, games...)})
}

func (s *server) listBots(w http.ResponseWriter, r *http.Request) error {
	type listed struct {
		protocol.Player
		House bool `json:"house"`
	}
	var all []listed
	for _, bot := range s.houseBots {
		all = append(all, listed{bot.Player, true})
	}
	connected, _ := s.hub.ConnectedBots(r.Context()) // a node that is silent has none to offer
	for _, bot := range connected {
		all = append(all, listed{bot, false})
	}
	writeJSON(w, http.StatusOK, map[string]any{"bots": all})
	return nil
}

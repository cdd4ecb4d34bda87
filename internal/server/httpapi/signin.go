package httpapi

import (
	"errors"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

// signIn gives out a token: for a new player, or for a code from another device.
func (a *api) signIn(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Name string  `json:"name"`
		Bot  bool    `json:"bot"`
		Link *string `json:"link"`
	}
	if err := readJSON(w, r, &body, `{"name": "North", "bot": false}`); err != nil {
		return err
	}
	// Neither a banned browser nor a stale page may swap the cookie for a new one.
	before, err := a.Auth.CookiePlayer(r)
	if err != nil {
		return err
	}
	if body.Link != nil {
		return a.useLink(w, r, *body.Link, before)
	}
	name, err := protocol.CleanName(body.Name)
	if err == nil && body.Bot {
		err = account.CheckBotName(body.Name)
	}
	if err != nil {
		return err
	}
	if _, err := a.SignUps.Take(r); err != nil {
		return err
	}

	player, token, err := a.Store.CreatePlayer(r.Context(), name, body.Bot)
	if errors.Is(err, account.ErrNameTaken) {
		return protocol.NameTaken.Errorf("Another bot is named %q. Choose another name, or use that bot's token.", name)
	}
	if err != nil {
		return err
	}
	return a.sendToken(w, r, player, token)
}

func (a *api) sendToken(w http.ResponseWriter, r *http.Request, player protocol.Player, token string) error {
	a.Auth.SetCookie(w, r, token)
	return writeJSON(w, http.StatusCreated, map[string]any{"player": player, "token": token})
}

func (a *api) createLink(w http.ResponseWriter, r *http.Request) error {
	player, err := a.Auth.Require(w, r, "Only a player has games to move. Play one first.")
	if err == nil {
		_, err = a.SignUps.Take(r)
	}
	if err != nil {
		return err
	}
	var query string
	if id := r.URL.Query().Get("game"); id != "" {
		state, err := a.Game(r.Context(), id)
		if err != nil {
			return err
		}
		query = "?game=" + state.Game
	}
	code, err := a.Store.CreateLink(r.Context(), player.ID)
	if err != nil {
		return err
	}
	// Browsers send no fragment, so the code stays out of proxies' logs.
	link := a.Public.Invitation(r, "link").URL + query + "#" + code
	return writeJSON(w, http.StatusCreated, map[string]any{"code": code, "url": link, "qr": webclient.DrawQR(link)})
}

// useLink counts every try, and refunds those that are right, so that many
// guesses at once cannot slip past the limit. before is the cookie's player, if any.
func (a *api) useLink(w http.ResponseWriter, r *http.Request, code string, before *protocol.Player) error {
	refund, err := a.Guesses.Take(r)
	if err != nil {
		return err
	}
	player, token, err := a.Store.UseLink(r.Context(), code)
	if errors.Is(err, account.ErrUnknownCode) {
		return protocol.NotFound.Errorf("That code is wrong, used, replaced or more than ten minutes old. Ask your other device for a new one.")
	}
	refund()
	if err != nil {
		return err
	}
	// Our pages keep a token only in the cookie, so the old one would stay valid with
	// nobody to use it. The code is spent, so the sign-in goes on even if this fails.
	if before != nil && r.Header.Get(identity.ShownPlayerHeader) != "" {
		_ = a.Store.RevokeToken(r.Context(), before.ID, a.Auth.CookieToken(r))
	}
	return a.sendToken(w, r, player, token)
}

package httpapi

import (
	"errors"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/limiter"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

// signIn gives out tokens: for a new player, or for a code from another device.
type signIn struct {
	store            *store.Store
	auth             identity.Auth
	public           address.Public
	signUps, guesses *limiter.Rate
}

func (h signIn) serve(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Name string  `json:"name"`
		Bot  bool    `json:"bot"`
		Link *string `json:"link"`
	}
	if err := readJSON(w, r, &body, `{"name": "North", "bot": false}`); err != nil {
		return err
	}
	// Neither a banned browser nor a stale page may swap the cookie for a new one.
	before, err := h.auth.CookiePlayer(r)
	if err != nil {
		return err
	}
	if body.Link != nil {
		return h.useLink(w, r, *body.Link, before)
	}
	name, err := protocol.CleanName(body.Name)
	if err == nil && body.Bot {
		err = account.CheckBotName(body.Name)
	}
	if err != nil {
		return err
	}
	if _, err := h.signUps.Take(r); err != nil {
		return err
	}

	player, token, err := h.store.CreatePlayer(r.Context(), name, body.Bot)
	if errors.Is(err, account.ErrNameTaken) {
		return protocol.NameTaken.Errorf("Another bot is named %q. Choose another name, or use that bot's token.", name)
	}
	if err != nil {
		return err
	}
	return h.sendToken(w, r, player, token)
}

func (h signIn) sendToken(w http.ResponseWriter, r *http.Request, player protocol.Player, token string) error {
	h.auth.SetCookie(w, r, token)
	return writeJSON(w, http.StatusCreated, map[string]any{"player": player, "token": token})
}

func (h signIn) createLink(w http.ResponseWriter, r *http.Request) error {
	player, err := h.auth.Require(w, r, "Only a player has games to move. Play one first.")
	if err == nil {
		_, err = h.signUps.Take(r)
	}
	if err != nil {
		return err
	}
	code, err := h.store.CreateLink(r.Context(), player.ID)
	if err != nil {
		return err
	}
	// Browsers send no fragment, so the code stays out of proxies' logs.
	url := h.public.Invitation(r, "link").URL + "#" + code
	return writeJSON(w, http.StatusCreated, map[string]any{"code": code, "url": url, "qr": webclient.DrawQR(url)})
}

// useLink counts every try, and refunds those that are right, so that many
// guesses at once cannot slip past the limit. before is the cookie's player, if any.
func (h signIn) useLink(w http.ResponseWriter, r *http.Request, code string, before *protocol.Player) error {
	refund, err := h.guesses.Take(r)
	if err != nil {
		return err
	}
	player, token, err := h.store.UseLink(r.Context(), code)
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
		_ = h.store.RevokeToken(r.Context(), before.ID, h.auth.CookieToken(r))
	}
	return h.sendToken(w, r, player, token)
}

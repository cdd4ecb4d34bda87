// Package identity knows who a client is: its token, its cookie and its open sessions.
package identity

import (
	"errors"
	"net/http"
	"strings"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

// ShownPlayerHeader is how a page says whom it shows as its visitor: a player's
// id, or "none". Another tab may have changed the cookie since it was loaded.
const ShownPlayerHeader = "Tictactoe-Player"

const tokenHint = "Get a token from POST /v1/players."

// The refusals of a token.
var (
	ErrUnknownToken  = protocol.Unauthorized.Errorf("You were signed out, or this server does not know you.").WithHint(tokenHint)
	errPlayerChanged = protocol.Unauthorized.Errorf("This browser is no longer the player that this page shows. Reload the page.")
)

// Auth finds the player who made a request.
type Auth struct {
	Store  *store.Store
	Public address.Public
}

// Identify returns the player of a request's bearer token or cookie, or nil for an
// anonymous request. It does not change the cookie: see [Auth.RefreshCookie].
func (a Auth) Identify(r *http.Request) (*protocol.Player, error) {
	token, ok := BearerToken(r)
	if !ok {
		return a.CookiePlayer(r)
	}
	player, err := a.Store.PlayerByToken(r.Context(), token)
	if errors.Is(err, account.ErrUnknownToken) {
		err = ErrUnknownToken
	}
	if err != nil {
		return nil, err
	}
	return &player, nil
}

// Require is like Identify, but refuses an anonymous request with the message, and
// clears its cookie.
func (a Auth) Require(w http.ResponseWriter, r *http.Request, message string) (*protocol.Player, error) {
	player, err := a.Identify(r)
	if err == nil && player == nil {
		a.RefreshCookie(w, r, nil)
		err = protocol.Unauthorized.Errorf("%s", message).WithHint(tokenHint)
	}
	return player, err
}

// Token returns the token that Identify uses, or "".
func (a Auth) Token(r *http.Request) string {
	if token, ok := BearerToken(r); ok {
		return token
	}
	return a.CookieToken(r)
}

// BearerToken ignores any other scheme, which is meant for a proxy in front of us.
func BearerToken(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// ID returns a player's id, or "" for nil.
func ID(player *protocol.Player) string {
	if player == nil {
		return ""
	}
	return player.ID
}

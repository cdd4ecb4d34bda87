package httpapi

import (
	"context"
	"errors"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/server/identity"
)

const playersOnly = "Only a player can do that. You are not signed in."

func (a *api) countTokens(w http.ResponseWriter, r *http.Request) error {
	player, err := a.Auth.Require(w, r, playersOnly)
	if err != nil {
		return err
	}
	hashes, err := a.Store.TokenHashes(r.Context(), player.ID)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]int{"count": len(hashes)})
}

func (a *api) revokeOwnToken(w http.ResponseWriter, r *http.Request) error {
	if err := a.revoke(w, r, a.Store.RevokeToken); err != nil {
		return err
	}
	if a.Auth.CookieToken(r) == a.Auth.Token(r) {
		a.Auth.ClearCookie(w, r)
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (a *api) revokeOtherTokens(w http.ResponseWriter, r *http.Request) error {
	err := a.revoke(w, r, a.Store.RevokeOtherTokens)
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// revoke calls inStore with the request's player and token. The sockets that lose
// their tokens close now on this node, and at the next poll on any other.
func (a *api) revoke(w http.ResponseWriter, r *http.Request, inStore func(ctx context.Context, player, token string) error) error {
	player, err := a.Auth.Require(w, r, playersOnly)
	if err != nil {
		return err
	}
	err = inStore(r.Context(), player.ID, a.Auth.Token(r))
	if errors.Is(err, account.ErrUnknownToken) {
		return identity.ErrUnknownToken
	}
	if err == nil {
		a.Sessions.AccountsChanged()
		_ = a.Sessions.CloseRevoked(r.Context(), player.ID) // the next poll tries again
	}
	return err
}

package httpapi

import (
	"context"
	"errors"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/store"
)

const playersOnly = "Only a player can do that. Get a token from POST /v1/players."

// tokens signs devices out.
type tokens struct {
	store    *store.Store
	auth     identity.Auth
	sessions *identity.Sessions
}

func (h tokens) count(w http.ResponseWriter, r *http.Request) error {
	player, err := h.auth.Require(w, r, playersOnly)
	if err != nil {
		return err
	}
	hashes, err := h.store.TokenHashes(r.Context(), player.ID)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]int{"count": len(hashes)})
}

func (h tokens) revokeOwn(w http.ResponseWriter, r *http.Request) error {
	if err := h.revoke(w, r, h.store.RevokeToken); err != nil {
		return err
	}
	if h.auth.CookieToken(r) == h.auth.Token(r) {
		h.auth.ClearCookie(w, r)
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (h tokens) revokeOthers(w http.ResponseWriter, r *http.Request) error {
	err := h.revoke(w, r, h.store.RevokeOtherTokens)
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// revoke calls inStore with the request's player and token. The sockets that lose
// their tokens close now on this node, and at the next poll on any other.
func (h tokens) revoke(w http.ResponseWriter, r *http.Request, inStore func(ctx context.Context, player, token string) error) error {
	player, err := h.auth.Require(w, r, playersOnly)
	if err != nil {
		return err
	}
	err = inStore(r.Context(), player.ID, h.auth.Token(r))
	if errors.Is(err, account.ErrUnknownToken) {
		return identity.ErrUnknownToken
	}
	if err == nil {
		h.sessions.AccountsChanged()
		_ = h.sessions.CloseRevoked(r.Context(), player.ID) // the next poll tries again
	}
	return err
}

package identity

import (
	"context"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/account"
)

// Sessions opens the hub's sessions, and closes those whose token is revoked. Its
// methods may be called concurrently.
type Sessions struct {
	Auth Auth
	Hub  *hub.Hub

	changes atomic.Int64 // counts the calls of AccountsChanged
}

// Open connects a request's client to the hub. The caller must close the session.
//
// It starts again if accounts changed meanwhile: a ban or a revocation may have come
// after the token was checked, but before the session could be found and closed.
func (s *Sessions) Open(r *http.Request) (*hub.Session, error) {
	for {
		changes := s.changes.Load()
		player, err := s.Auth.Identify(r)
		if err != nil {
			return nil, err
		}
		session, err := s.Hub.Connect(r.Context(), player)
		if err != nil || player == nil {
			return session, err
		}
		session.Credential.Store(account.HashToken(s.Auth.Token(r)))
		if s.changes.Load() == changes {
			return session, nil
		}
		session.Close()
	}
}

// AccountsChanged must be called after a ban or a revocation is stored, and before
// its sessions are closed.
func (s *Sessions) AccountsChanged() {
	s.changes.Add(1)
}

// CloseRevoked closes those of a player's sessions on this node whose tokens are gone.
func (s *Sessions) CloseRevoked(ctx context.Context, player string) error {
	// The sessions are listed first, since one that opens later may have a newer token.
	open := s.Hub.SessionsOf(player)
	if len(open) == 0 {
		return nil
	}
	valid, err := s.Auth.Store.TokenHashes(ctx, player)
	if err != nil {
		return err
	}
	for _, session := range open {
		token, opened := session.Credential.Load().(account.TokenHash) // if not, Open has yet to check for changes
		if opened && !slices.Contains(valid, token) {
			session.Close()
		}
	}
	return nil
}

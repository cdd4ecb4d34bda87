package identity

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/account"
)

// Sessions opens the hub's sessions, and closes those whose token is revoked. Its
// methods may be called concurrently.
type Sessions struct {
	auth    Auth
	hub     *hub.Hub
	changes atomic.Int64 // counts the calls of AccountsChanged

	mu       sync.Mutex
	byPlayer map[string][]*Session
}

// Session is a session of the hub, with the token that opened it.
type Session struct {
	*hub.Session
	Player string // an id, or "" for a spectator
	token  account.TokenHash
}

// NewSessions returns an empty set of sessions.
func NewSessions(auth Auth, h *hub.Hub) *Sessions {
	return &Sessions{auth: auth, hub: h, byPlayer: map[string][]*Session{}}
}

// Open connects a request's client to the hub. The caller must call Close.
//
// It starts again if accounts changed meanwhile: a ban or a revocation may have come
// after the token was checked, but before the session could be found and closed.
func (s *Sessions) Open(r *http.Request) (*Session, error) {
	for {
		changes := s.changes.Load()
		player, err := s.auth.Identify(r)
		if err != nil {
			return nil, err
		}
		connected, err := s.hub.Connect(r.Context(), player)
		if err != nil {
			return nil, err
		}
		if player == nil {
			return &Session{Session: connected}, nil
		}
		session := &Session{connected, player.ID, account.HashToken(s.auth.Token(r))}
		s.mu.Lock()
		s.byPlayer[player.ID] = append(s.byPlayer[player.ID], session)
		s.mu.Unlock()
		if s.changes.Load() == changes {
			return session, nil
		}
		s.Close(session)
	}
}

// Close closes a session and forgets it.
func (s *Sessions) Close(session *Session) {
	session.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	left := slices.DeleteFunc(s.byPlayer[session.Player], func(other *Session) bool { return other == session })
	s.byPlayer[session.Player] = left
	if len(left) == 0 {
		delete(s.byPlayer, session.Player)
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
	s.mu.Lock()
	open := slices.Clone(s.byPlayer[player])
	s.mu.Unlock()
	if len(open) == 0 {
		return nil
	}
	valid, err := s.auth.Store.TokenHashes(ctx, player)
	if err != nil {
		return err
	}
	for _, session := range open {
		if !slices.Contains(valid, session.token) {
			session.Close()
		}
	}
	return nil
}

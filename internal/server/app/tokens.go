package app

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/account"
)

func (s *server) countTokens(w http.ResponseWriter, r *http.Request) error {
	player, err := s.requirePlayer(w, r)
	if err != nil {
		return err
	}
	hashes, err := s.store.TokenHashes(r.Context(), player.ID)
	if err == nil {
		writeJSON(w, http.StatusOK, map[string]int{"count": len(hashes)})
	}
	return err
}

func (s *server) revokeToken(w http.ResponseWriter, r *http.Request) error {
	if err := s.revoke(w, r, s.store.RevokeToken); err != nil {
		return err
	}
	if s.cookieToken(r) == s.requestToken(r) {
		s.setCookie(w, r, "")
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *server) revokeOtherTokens(w http.ResponseWriter, r *http.Request) error {
	err := s.revoke(w, r, s.store.RevokeOtherTokens)
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// revoke calls inStore with the request's player and token. The sockets that lose
// their tokens close now on this node, and at the next poll on any other.
func (s *server) revoke(w http.ResponseWriter, r *http.Request, inStore func(ctx context.Context, player, token string) error) error {
	player, err := s.requirePlayer(w, r)
	if err != nil {
		return err
	}
	err = inStore(r.Context(), player.ID, s.requestToken(r))
	if errors.Is(err, account.ErrUnknownToken) {
		return errUnknownToken
	}
	if err == nil {
		s.moderation.rounds.Add(1)
		_ = s.closeRevoked(r.Context(), player.ID) // the next poll tries again
	}
	return err
}

// closeRevoked closes those of a player's sockets on this node whose tokens are gone.
func (s *server) closeRevoked(ctx context.Context, player string) error {
	// The sockets are listed first, since one that opens later may have a newer token.
	open := s.moderation.sockets.of(player)
	if len(open) == 0 {
		return nil
	}
	valid, err := s.store.TokenHashes(ctx, player)
	if err != nil {
		return err
	}
	for _, socket := range open {
		if !slices.Contains(valid, socket.token) {
			socket.client.Close()
		}
	}
	return nil
}

// socketTokens records the token that each player's socket was opened with. Its
// zero value is empty, and its methods may be called concurrently.
type socketTokens struct {
	mu       sync.Mutex
	byPlayer map[string][]socketToken
}

type socketToken struct {
	client *hub.Session
	token  account.TokenHash
}

func (t *socketTokens) add(player string, client *hub.Session, token string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byPlayer == nil {
		t.byPlayer = map[string][]socketToken{}
	}
	t.byPlayer[player] = append(t.byPlayer[player], socketToken{client, account.HashToken(token)})
}

func (t *socketTokens) remove(player string, client *hub.Session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	left := slices.DeleteFunc(t.byPlayer[player], func(s socketToken) bool { return s.client == client })
	if len(left) == 0 {
		delete(t.byPlayer, player)
	} else {
		t.byPlayer[player] = left
	}
}

func (t *socketTokens) of(player string) []socketToken {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.byPlayer[player])
}

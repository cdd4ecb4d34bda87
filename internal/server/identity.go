package server

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

const cookieLife = 365 * 24 * time.Hour

// identify returns the player who made a request, or nil for an anonymous one.
// It renews a known cookie and clears an unknown one.
func (s *server) identify(w http.ResponseWriter, r *http.Request) (*protocol.Player, error) {
	// Any other scheme is meant for a proxy in front of us.
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		player, err := s.store.PlayerByToken(r.Context(), strings.TrimSpace(token))
		if errors.Is(err, store.ErrUnknownToken) {
			err = protocol.Unauthorized.Errorf("This server does not know that token. Get one from POST /v1/players.")
		}
		if err != nil {
			return nil, err
		}
		return &player, nil
	}

	cookies := r.CookiesNamed(s.cookieName())
	if len(cookies) == 0 {
		return nil, nil
	}
	switch player, err := s.store.PlayerByToken(r.Context(), cookies[0].Value); {
	case errors.Is(err, store.ErrUnknownToken):
		s.setCookie(w, r, "")
		return nil, nil
	case err != nil:
		return nil, err
	default:
		s.setCookie(w, r, cookies[0].Value)
		return &player, nil
	}
}

// requirePlayer is like identify, but refuses an anonymous request.
func (s *server) requirePlayer(w http.ResponseWriter, r *http.Request) (*protocol.Player, error) {
	player, err := s.identify(w, r)
	if err == nil && player == nil {
		err = protocol.Unauthorized.Errorf("Only a player can do that. Get a token from POST /v1/players.")
	}
	return player, err
}

// cookieName differs by database. Browsers share a host's cookies among all its
// ports, and one server must not clear another's.
func (s *server) cookieName() string {
	return "tictactoe_" + s.store.ID()
}

// setCookie clears the cookie if token is empty.
func (s *server) setCookie(w http.ResponseWriter, r *http.Request, token string) {
	maxAge := int(cookieLife.Seconds())
	if token == "" {
		maxAge = -1
	}
	http.SetCookie(w, &http.Cookie{
		Name:     s.cookieName(),
		Value:    token,
		Path:     s.basePath(),
		MaxAge:   maxAge,
		HttpOnly: true,
		Secure:   isSecure(r) || s.PublicURL != nil && s.PublicURL.Scheme == "https" && r.Host == s.PublicURL.Host,
		SameSite: http.SameSiteLaxMode,
	})
}

func idOf(player *protocol.Player) string {
	if player == nil {
		return ""
	}
	return player.ID
}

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
	if token, ok := bearerToken(r); ok {
		player, err := s.store.PlayerByToken(r.Context(), token)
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

// bearerToken passes over any other scheme, which is meant for a proxy in front of us.
func bearerToken(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// checkNotBanned keeps a banned browser from swapping its cookie for a new one.
func (s *server) checkNotBanned(r *http.Request) error {
	for _, cookie := range r.CookiesNamed(s.cookieName()) {
		if _, err := s.store.PlayerByToken(r.Context(), cookie.Value); !errors.Is(err, store.ErrUnknownToken) {
			return err
		}
	}
	return nil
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

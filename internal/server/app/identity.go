package app

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/protocol"
)

const cookieLife = 365 * 24 * time.Hour

// shownPlayerHeader is how a page says whom it shows as its visitor: a player's
// id, or "none". Another tab may have changed the cookie since it was loaded.
const shownPlayerHeader = "Tictactoe-Player"

var (
	errUnknownToken  = protocol.Unauthorized.Errorf("This server does not know that token, or it was signed out. Get one from POST /v1/players.")
	errPlayerChanged = protocol.Unauthorized.Errorf("This browser is no longer the player that this page shows. Reload the page.")
)

// identify returns the player who made a request, or nil for an anonymous one.
// It renews a known cookie and clears an unknown one. It refuses a page that shows
// another player than the cookie's.
func (s *server) identify(w http.ResponseWriter, r *http.Request) (*protocol.Player, error) {
	if token, ok := bearerToken(r); ok {
		player, err := s.store.PlayerByToken(r.Context(), token)
		if errors.Is(err, account.ErrUnknownToken) {
			err = errUnknownToken
		}
		if err != nil {
			return nil, err
		}
		return &player, nil
	}

	player, err := s.cookiePlayer(r)
	token := s.cookieToken(r)
	switch {
	case err != nil:
		return nil, err
	case player != nil:
		s.setCookie(w, r, token)
	case token != "" && r.Header.Get("Upgrade") == "":
		// A socket reconnects as its token is replaced, and must not clear the new cookie.
		s.setCookie(w, r, "")
	}
	return player, nil
}

// cookiePlayer returns nil if there is no cookie, or its token is unknown.
func (s *server) cookiePlayer(r *http.Request) (*protocol.Player, error) {
	token := s.cookieToken(r)
	if token == "" {
		return nil, nil
	}
	player, err := s.store.PlayerByToken(r.Context(), token)
	shown := r.Header.Get(shownPlayerHeader)
	switch {
	case errors.Is(err, account.ErrUnknownToken):
		return nil, nil
	case err != nil:
		return nil, err
	case shown != "" && shown != player.ID:
		return nil, errPlayerChanged
	default:
		return &player, nil
	}
}

// requestToken returns the token that identify goes by, or "".
func (s *server) requestToken(r *http.Request) string {
	if token, ok := bearerToken(r); ok {
		return token
	}
	return s.cookieToken(r)
}

func (s *server) cookieToken(r *http.Request) string {
	cookie, err := r.Cookie(s.cookieName())
	if err != nil {
		return ""
	}
	return cookie.Value
}

// bearerToken passes over any other scheme, which is meant for a proxy in front of us.
func bearerToken(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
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

// setCookie clears the cookie if token is empty. It overrides an earlier call.
func (s *server) setCookie(w http.ResponseWriter, r *http.Request, token string) {
	maxAge := int(cookieLife.Seconds())
	if token == "" {
		maxAge = -1
	}
	w.Header().Del("Set-Cookie")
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

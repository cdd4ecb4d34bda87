package identity

import (
	"errors"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/protocol"
)

const cookieLife = 365 * 24 * time.Hour

// CookiePlayer returns nil if there is no cookie, or its token is unknown. It refuses
// a page that shows another player than the cookie's.
func (a Auth) CookiePlayer(r *http.Request) (*protocol.Player, error) {
	token := a.CookieToken(r)
	if token == "" {
		return nil, nil
	}
	player, err := a.Store.PlayerByToken(r.Context(), token)
	shown := r.Header.Get(ShownPlayerHeader)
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

// CookieToken returns the token in a request's cookie, or "".
func (a Auth) CookieToken(r *http.Request) string {
	cookie, err := r.Cookie(a.cookieName())
	if err != nil {
		return ""
	}
	return cookie.Value
}

// RefreshCookie renews the cookie of an identified player, and clears an unknown one.
//
// The browser may sign in while a request is under way, and this would then overwrite
// its new cookie. So call it just before answering, and never for a background request
// or one that waits among viewers.
func (a Auth) RefreshCookie(w http.ResponseWriter, r *http.Request, identified *protocol.Player) {
	token := a.CookieToken(r)
	if _, bearer := BearerToken(r); bearer || token == "" {
		return
	}
	if identified == nil {
		a.ClearCookie(w, r)
		return
	}
	// Signing in with a code revokes the old token, which must then be left alone.
	if _, err := a.Store.PlayerByToken(r.Context(), token); err == nil {
		a.SetCookie(w, r, token)
	}
}

// SetCookie has the browser keep a token.
func (a Auth) SetCookie(w http.ResponseWriter, r *http.Request, token string) {
	a.writeCookie(w, r, token, int(cookieLife.Seconds()))
}

// ClearCookie has the browser forget its token.
func (a Auth) ClearCookie(w http.ResponseWriter, r *http.Request) {
	a.writeCookie(w, r, "", -1)
}

func (a Auth) writeCookie(w http.ResponseWriter, r *http.Request, token string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name:     a.cookieName(),
		Value:    token,
		Path:     a.Public.BasePath(),
		MaxAge:   maxAge,
		HttpOnly: true,
		Secure:   a.Public.IsSecure(r),
		SameSite: http.SameSiteLaxMode,
	})
}

// cookieName differs by database. Browsers share a host's cookies among all its
// ports, and one server must not clear another's.
func (a Auth) cookieName() string {
	return "tictactoe_" + a.Store.ID()
}

package app

import (
	"errors"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

func (s *server) createLink(w http.ResponseWriter, r *http.Request) error {
	player, err := s.identify(w, r)
	if err == nil && player == nil {
		err = protocol.Unauthorized.Errorf("Only a player has games to move. Play one first.")
	}
	if err == nil {
		err = s.signUps.spend(s.clientAddress(r))
	}
	if err != nil {
		return err
	}
	code, err := s.store.CreateLink(r.Context(), player.ID)
	if err != nil {
		return err
	}
	// Browsers send no fragment, so the code stays out of proxies' logs.
	url := s.invitation(r, "link").URL + "#" + code
	writeJSON(w, http.StatusCreated, map[string]any{"code": code, "url": url, "qr": webclient.DrawQR(url)})
	return nil
}

// useLink charges every try, and gives back those that are right, so that many
// guesses at once cannot slip past the limit. before is the cookie's player, if any.
func (s *server) useLink(w http.ResponseWriter, r *http.Request, code string, before *protocol.Player) error {
	from := s.clientAddress(r)
	if err := s.guesses.spend(from); err != nil {
		return err
	}
	player, token, err := s.store.UseLink(r.Context(), code)
	if errors.Is(err, account.ErrUnknownCode) {
		return protocol.NotFound.Errorf("That code is wrong, used, replaced or more than ten minutes old. Ask your other device for a new one.")
	}
	s.guesses.refund(from)
	if err != nil {
		return err
	}
	// Our pages keep a token only in the cookie, so the old one would count as a
	// device that nobody has. The code is spent, so a failure here is no refusal.
	if before != nil && r.Header.Get(shownPlayerHeader) != "" {
		_ = s.store.RevokeToken(r.Context(), before.ID, s.cookieToken(r))
	}
	s.signIn(w, r, player, token)
	return nil
}

func (s *server) linkPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	return webclient.Link{Site: site, Invitation: s.invitation(r, "link")}, nil
}

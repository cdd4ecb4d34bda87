package server

import (
	"errors"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/store"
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
// guesses at once cannot slip past the limit.
func (s *server) useLink(w http.ResponseWriter, r *http.Request, code string) error {
	from := s.clientAddress(r)
	if err := s.guesses.spend(from); err != nil {
		return err
	}
	player, token, err := s.store.UseLink(r.Context(), code)
	if errors.Is(err, store.ErrUnknownCode) {
		return protocol.NotFound.Errorf("That code is wrong, used or more than ten minutes old. Ask your other device for a new one.")
	}
	s.guesses.refund(from)
	if err == nil {
		s.signIn(w, r, player, token)
	}
	return err
}

func (s *server) linkPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	return webclient.Link{Site: site, Invitation: s.invitation(r, "link")}, nil
}

package pages

import (
	"errors"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

const gamesOnProfile = 24

func (s *server) profilePage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	player, err := s.Store.Player(r.Context(), r.PathValue("id"))
	if errors.Is(err, account.ErrNotFound) {
		return nil, protocol.NotFound.Errorf("There is no such player. Check that the link is complete.")
	}
	if err != nil {
		return nil, err
	}
	ratings, err := s.Ratings(r.Context(), player.ID)
	if err != nil {
		return nil, err
	}
	from := r.URL.Query().Get("next")
	list, err := s.SharedGames(r.Context(), store.Listing{Player: player.ID, Viewer: identity.ID(site.Player), Next: from, Limit: gamesOnProfile})
	return webclient.Profile{
		Site: site, Subject: player, Ratings: ratings, Games: list.Games, Later: from != "", Next: list.Next,
	}, err
}

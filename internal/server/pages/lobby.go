package pages

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

// How many games the lobby lists.
const (
	lobbyLive     = 12
	lobbyOwn      = 100
	lobbyFinished = 4
)

var outlooks = sync.OnceValue(func() map[rules.Variant]webclient.Outlook {
	ofValue := map[bots.Value]webclient.Outlook{bots.Win: webclient.XWins, bots.Tie: webclient.Tied}
	proved := map[rules.Variant]webclient.Outlook{}
	for _, variant := range rules.Variants() {
		proved[variant] = ofValue[bots.Proved(variant)]
	}
	return proved
})

// lobbyPage shares one live part among the visitors who have no games of their own.
func (s *server) lobbyPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	ctx := r.Context()
	mine, err := s.ownGames(ctx, site.Player)
	if err != nil {
		return nil, err
	}
	if len(mine) > 0 {
		return s.fillLobby(ctx, site, mine)
	}
	return s.withLivePart(ctx, site, share.Key{Name: "lobby"}, func(site webclient.Site) (*livePart, error) {
		lobby, err := s.fillLobby(ctx, site, nil)
		frame := func(site webclient.Site) webclient.Page {
			return webclient.Lobby{Site: site, Outlooks: lobby.Outlooks, Bots: lobby.Bots}
		}
		return s.renderLivePart(ctx, func() (webclient.Page, frameFunc, error) { return lobby, frame, err })
	})
}

func (s *server) fillLobby(ctx context.Context, site webclient.Site, mine []*protocol.State) (webclient.Lobby, error) {
	live, err := s.SharedGames(ctx, store.Listing{Limit: lobbyLive})
	return webclient.Lobby{Site: site, Outlooks: outlooks(), Mine: mine, Live: live.Games, Bots: s.houseNames(), Guests: s.guestNames(ctx)}, err
}

// ownGames returns a player's unfinished games, and the last few with a result.
func (s *server) ownGames(ctx context.Context, player *protocol.Player) ([]*protocol.State, error) {
	if player == nil {
		return nil, nil
	}
	list, err := s.SharedGames(ctx, store.Listing{Player: player.ID, Viewer: player.ID, Limit: lobbyOwn + lobbyFinished})
	finished := 0
	return slices.DeleteFunc(list.Games, func(game *protocol.State) bool {
		if game.Status == protocol.Win || game.Status == protocol.Tie {
			finished++
		}
		return game.Status == protocol.Aborted || finished > lobbyFinished
	}), err
}

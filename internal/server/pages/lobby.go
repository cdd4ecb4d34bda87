package pages

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

// How many games and seeks the lobby lists.
const (
	lobbyLive     = 12
	lobbySeeks    = 12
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

// lobbyPage shares one live part among the visitors who have no games or seeks of their own.
func (s *server) lobbyPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	ctx := r.Context()
	mine, err := s.ownGames(ctx, site.Player)
	if err != nil {
		return nil, err
	}
	all, err := s.Seeks(ctx)
	if err != nil {
		return nil, err
	}
	var seeks []webclient.Seek
	for _, seek := range all.Seeks {
		if seek.Player.ID != identity.ID(site.Player) {
			seeks = append(seeks, webclient.Seek(seek))
		}
	}
	if len(mine) > 0 || len(seeks) < len(all.Seeks) {
		return s.fillLobby(ctx, site, mine, seeks)
	}
	return s.withLivePart(ctx, site, share.Key{Name: "lobby"}, func(site webclient.Site) (*livePart, error) {
		lobby, err := s.fillLobby(ctx, site, nil, seeks)
		frame := func(site webclient.Site) webclient.Page {
			return webclient.Lobby{Site: site, Outlooks: lobby.Outlooks, Bots: lobby.Bots}
		}
		return s.renderLivePart(ctx, func() (webclient.Page, frameFunc, error) { return lobby, frame, err })
	})
}

func (s *server) fillLobby(ctx context.Context, site webclient.Site, mine []*protocol.State, seeks []webclient.Seek) (webclient.Lobby, error) {
	featured, err := s.Featured(ctx)
	live := onePerTournament(featured.Games)
	return webclient.Lobby{
		Site: site, Outlooks: outlooks(), Bots: s.houseNames(), Guests: s.guestNames(ctx),
		Seeks: seeks[:min(len(seeks), lobbySeeks)], Mine: mine, Live: live[:min(len(live), lobbyLive)],
	}, err
}

func onePerTournament(games []*protocol.State) (kept []*protocol.State) {
	seen := map[string]bool{}
	for _, game := range games {
		if game.Tournament == "" || !seen[game.Tournament] {
			kept, seen[game.Tournament] = append(kept, game), true
		}
	}
	return kept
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

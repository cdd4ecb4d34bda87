package backend

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

// GameList is one page of games, and the body of GET /v1/games.
type GameList struct {
	Games []*protocol.State `json:"games"`
	Next  string            `json:"next,omitempty"`
}

// Size implements [share.Value]. A list has no MaxAge, so it is never kept.
func (GameList) Size() int { return 0 }

// Game returns a game's state, or a refusal if there is no such game.
func (b *Backend) Game(ctx context.Context, id string) (*protocol.State, error) {
	g, err := b.Store.LoadGame(ctx, id)
	if errors.Is(err, game.ErrNotFound) {
		return nil, game.NotFound()
	}
	if err != nil {
		return nil, err
	}
	return b.Hub.State(g), nil
}

// Games reads a list. The caller should hold a builder's slot.
func (b *Backend) Games(ctx context.Context, listing store.Listing) (GameList, error) {
	games, next, err := b.Store.ListGames(ctx, listing)
	list := GameList{Games: make([]*protocol.State, len(games)), Next: next}
	for i, game := range games {
		list.Games[i] = b.Hub.State(game)
	}
	return list, err
}

// SharedGames is like Games, but takes a slot itself, and shares the read with those
// who ask at the same time. The caller may change the list, but not its games.
func (b *Backend) SharedGames(ctx context.Context, listing store.Listing) (GameList, error) {
	list, err := b.gameLists.Get(ctx, share.Key{Name: ListingName(listing)}, func() (GameList, error) {
		return priority.Build(ctx, b.Builders, func() (GameList, error) { return b.Games(ctx, listing) })
	})
	list.Games = slices.Clone(list.Games)
	return list, err
}

// ListingName returns the name to share a list under. It holds the viewer only for a
// player's games, some of which may be private.
func ListingName(listing store.Listing) string {
	if listing.Player == "" {
		listing.Viewer = ""
	}
	return fmt.Sprintf("%#v", listing)
}

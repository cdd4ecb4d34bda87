package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	defaultPageSize = "50"
	maxPageSize     = 200
)

var errBadCursor = protocol.BadRequest.Errorf(`"next" must be the "next" of the page before, or left out.`)

// gameList is the body of GET /v1/games.
type gameList struct {
	Games []*protocol.State `json:"games"`
	Next  string            `json:"next,omitempty"`
}

// Size is never needed, since no list is kept beyond those who wait for it.
func (gameList) Size() int { return 0 }

func (s *server) getGame(w http.ResponseWriter, r *http.Request) error {
	state, err := s.gameState(r)
	if err == nil {
		writeJSON(w, http.StatusOK, state)
	}
	return err
}

// gameState reads the store and wakes no room. Whatever a room has announced is
// in the store already.
func (s *server) gameState(r *http.Request) (*protocol.State, error) {
	g, err := s.store.LoadGame(r.Context(), r.PathValue("id"))
	if errors.Is(err, game.ErrNotFound) {
		return nil, game.NotFound()
	}
	if err != nil {
		return nil, err
	}
	return s.hub.State(g), nil
}

func (s *server) listGames(w http.ResponseWriter, r *http.Request) error {
	viewer, err := s.identify(w, r)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	listing := store.Listing{
		Player: query.Get("player"), Tournament: query.Get("tournament"), Live: query.Get("live") == "true",
		Viewer: idOf(viewer), Next: query.Get("next"),
	}
	var revision revision
	if query.Has("tournament") {
		if revision, err = s.tournamentRevision(r.Context(), listing.Tournament); err != nil {
			return err
		}
	}
	if listing.Limit, err = pageSize(r); err != nil {
		return err
	}
	key := share.Key{Name: nameOfListing(listing)}
	if listing.Tournament != "" && listing.Live { // each viewer's wall asks whenever a game ends
		key = revision.key(key.Name)
	}
	return s.sendSharedJSON(w, r, key, func(ctx context.Context) (any, error) { return s.readGameList(ctx, listing) })
}

// nameOfListing is the same for all viewers, but of a player's games, which may be private.
func nameOfListing(listing store.Listing) string {
	if listing.Player == "" {
		listing.Viewer = ""
	}
	return fmt.Sprintf("%#v", listing)
}

func pageSize(r *http.Request) (int, error) {
	limit, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("limit"), defaultPageSize))
	if err != nil || limit < 1 || limit > maxPageSize {
		return 0, protocol.BadRequest.Errorf(`"limit" must be a whole number from 1 to %d.`, maxPageSize)
	}
	return limit, nil
}

// gameList shares a read with those who ask at the same time. The caller may change
// the list, but not its games.
func (s *server) gameList(ctx context.Context, listing store.Listing) (gameList, error) {
	list, err := s.views.gameLists.Get(ctx, share.Key{Name: nameOfListing(listing)}, func() (gameList, error) {
		return withBuilder(ctx, &s.views.builders, func() (gameList, error) { return s.readGameList(ctx, listing) })
	})
	list.Games = slices.Clone(list.Games)
	return list, err
}

func (s *server) readGameList(ctx context.Context, listing store.Listing) (gameList, error) {
	games, next, err := s.store.ListGames(ctx, listing)
	list := gameList{Games: make([]*protocol.State, len(games)), Next: next}
	for i, game := range games {
		list.Games[i] = s.hub.State(game)
	}
	return list, err
}

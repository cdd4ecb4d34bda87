package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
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
	game, err := s.store.LoadGame(r.Context(), r.PathValue("id"))
	if errors.Is(err, room.ErrNotFound) {
		return nil, room.NoSuchGame()
	}
	if err != nil {
		return nil, err
	}
	return s.hub.State(game), nil
}

func (s *server) listGames(w http.ResponseWriter, r *http.Request) error {
	viewer, err := s.identify(w, r)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	if query.Has("tournament") {
		if _, err := s.director.Report(r.Context(), query.Get("tournament")); err != nil {
			return err
		}
	}
	limit, err := pageSize(r)
	if err != nil {
		return err
	}
	list, err := s.gameList(r.Context(), store.Listing{
		Player: query.Get("player"), Tournament: query.Get("tournament"), Live: query.Get("live") == "true",
		Viewer: idOf(viewer), Next: query.Get("next"), Limit: limit,
	})
	if err == nil {
		writeJSON(w, http.StatusOK, list)
	}
	return err
}

func pageSize(r *http.Request) (int, error) {
	limit, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("limit"), defaultPageSize))
	if err != nil || limit < 1 || limit > maxPageSize {
		return 0, protocol.BadRequest.Errorf(`"limit" must be a whole number from 1 to %d.`, maxPageSize)
	}
	return limit, nil
}

func (s *server) gameList(ctx context.Context, listing store.Listing) (gameList, error) {
	games, next, err := s.store.ListGames(ctx, listing)
	if errors.Is(err, store.ErrBadCursor) {
		err = errBadCursor
	}
	list := gameList{Games: make([]*protocol.State, len(games)), Next: next}
	for i, game := range games {
		list.Games[i] = s.hub.State(game)
	}
	return list, err
}

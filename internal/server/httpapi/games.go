package httpapi

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/picture"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

func (a *api) getGame(w http.ResponseWriter, r *http.Request) error {
	state, err := a.Game(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, state)
}

func (a *api) listGames(w http.ResponseWriter, r *http.Request) error {
	viewer, err := a.Auth.Identify(r)
	if err != nil {
		return err
	}
	params := r.URL.Query()
	listing := store.Listing{
		Player: params.Get("player"), Tournament: params.Get("tournament"), Live: params.Get("live") == "true",
		Viewer: identity.ID(viewer), Next: params.Get("next"),
	}
	var revision backend.Revision
	if params.Has("tournament") {
		revision, err = a.Revision(r.Context(), listing.Tournament)
		if err != nil {
			return err
		}
	}
	listing.Limit, err = backend.PageSize(r)
	if err != nil {
		return err
	}
	key := share.Key{Name: backend.ListingName(listing)}
	if listing.Tournament != "" && listing.Live { // many may poll it
		key = revision.Key(key.Name)
	}
	return a.sendSharedJSON(w, r, key, func(ctx context.Context) (any, error) { return a.Games(ctx, listing) })
}

// drawGame serves a picture of a game as it stands, or as it stood after so many "moves".
func (a *api) drawGame(contentType string, draw func(*protocol.State) []byte) respond.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		state, err := a.Game(r.Context(), r.PathValue("id"))
		if err == nil && r.URL.Query().Has("moves") {
			state, err = picture.Rewind(state, r.URL.Query().Get("moves"))
		}
		if err != nil {
			return err
		}
		// A player's name can change without a new seq.
		name := fmt.Sprintf("%s %s %d %d %#v %#v", contentType, state.Game, state.Seq, len(state.Moves), state.Players.X, state.Players.O)
		return a.sendShared(w, r, contentType, share.Key{Name: name, MaxAge: unchangingAge}, func() (body, error) {
			return priority.Build(r.Context(), a.Builders, func() (body, error) { return draw(state), nil })
		})
	}
}

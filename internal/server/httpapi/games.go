package httpapi

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/query"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

type games struct {
	query  *query.Reader
	auth   identity.Auth
	shared *sharedBodies
}

func (h games) get(w http.ResponseWriter, r *http.Request) error {
	state, err := h.query.Game(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, state)
}

func (h games) list(w http.ResponseWriter, r *http.Request) error {
	viewer, err := h.auth.Identify(r)
	if err != nil {
		return err
	}
	params := r.URL.Query()
	listing := store.Listing{
		Player: params.Get("player"), Tournament: params.Get("tournament"), Live: params.Get("live") == "true",
		Viewer: identity.ID(viewer), Next: params.Get("next"),
	}
	var revision query.Revision
	if params.Has("tournament") {
		revision, err = h.query.Revision(r.Context(), listing.Tournament)
		if err != nil {
			return err
		}
	}
	listing.Limit, err = query.PageSize(r)
	if err != nil {
		return err
	}
	key := share.Key{Name: query.ListingName(listing)}
	if listing.Tournament != "" && listing.Live { // every viewer's page asks whenever a game ends
		key = revision.Key(key.Name)
	}
	return h.shared.sendJSON(w, r, key, func(ctx context.Context) (any, error) { return h.query.Games(ctx, listing) })
}

// draw serves a picture of a game as it stands.
func (h games) draw(contentType string, draw func(*protocol.State) []byte) respond.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		state, err := h.query.Game(r.Context(), r.PathValue("id"))
		if err != nil {
			return err
		}
		// A player's name can change without a new seq.
		name := fmt.Sprintf("%s %s %d %#v %#v", contentType, state.Game, state.Seq, state.Players.X, state.Players.O)
		return h.shared.send(w, r, contentType, share.Key{Name: name, MaxAge: unchangingAge}, func() (body, error) {
			return priority.Build(r.Context(), h.shared.builders, func() (body, error) { return draw(state), nil })
		})
	}
}

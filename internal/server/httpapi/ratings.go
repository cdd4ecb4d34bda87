package httpapi

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func (a *api) getGameRatings(w http.ResponseWriter, r *http.Request) error {
	state, err := a.Game(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	key := share.Key{Name: fmt.Sprintf("ratings %s %s %t", state.Game, state.Status, state.Swapped)}
	return a.sendSharedJSON(w, r, key, func(ctx context.Context) (any, error) { return a.gameRatings(ctx, state) })
}

func (a *api) gameRatings(ctx context.Context, state *protocol.State) (ratings protocol.Sides[*account.RatingChange], err error) {
	if !state.Rated || state.Status != protocol.Play {
		return a.Store.RatingChanges(ctx, state.Game)
	}
	for _, side := range []rules.Mark{rules.X, rules.O} {
		var now rating.Rating
		now.Value, now.Deviation, err = a.Store.Strength(ctx, state.Players.Of(side).ID, state.Variant)
		if err != nil {
			return ratings, err
		}
		ratings = ratings.With(side, &account.RatingChange{Before: account.Show(now)})
	}
	return ratings, nil
}

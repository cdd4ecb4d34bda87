package httpapi

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/share"
)

func (a *api) getLeaderboard(w http.ResponseWriter, r *http.Request) error {
	variant, err := backend.ParseVariant(r)
	if err != nil {
		return err
	}
	limit, err := backend.PageSize(r)
	if err != nil {
		return err
	}
	key := share.Key{Name: fmt.Sprintf("leaderboard %#v %d", variant, limit)}
	return a.sendSharedJSON(w, r, key, func(ctx context.Context) (any, error) { return a.Leaderboard(ctx, variant, 0, limit) })
}

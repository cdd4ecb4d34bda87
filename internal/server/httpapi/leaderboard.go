package httpapi

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/query"
	"github.com/tictactoe/tictactoe/internal/server/share"
)

type leaderboard struct {
	query  *query.Reader
	shared *sharedBodies
}

func (h leaderboard) get(w http.ResponseWriter, r *http.Request) error {
	variant, limit, err := query.ParseLeaderboard(r)
	if err != nil {
		return err
	}
	key := share.Key{Name: fmt.Sprintf("leaderboard %#v %d", variant, limit)}
	return h.shared.sendJSON(w, r, key, func(ctx context.Context) (any, error) { return h.query.Leaderboard(ctx, variant, limit) })
}

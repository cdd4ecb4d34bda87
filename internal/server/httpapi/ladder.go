package httpapi

import (
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/share"
)

func (a *api) getLadder(w http.ResponseWriter, r *http.Request) error {
	board, err := backend.ParseVariant(r)
	if err != nil {
		return err
	}
	limit, err := backend.PageSize(r)
	if err != nil {
		return err
	}
	all := r.URL.Query().Get("limit") == ""
	key := share.Key{Name: fmt.Sprint("ladder ", board.Name(), " ", limit, all)}
	return a.sendShared(w, r, "application/json", key, func() (body, error) {
		guests, _ := a.Runner.Guests(r.Context())
		return priority.Build(r.Context(), a.Builders, func() (body, error) {
			ladder, err := a.Ladder(r.Context(), board, guests)
			if !all {
				ladder.Ratings = ladder.Ratings[:min(len(ladder.Ratings), limit)]
			}
			return encodeJSON(ladder, err)
		})
	})
}

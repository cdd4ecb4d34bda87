package pages

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/query"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/webclient"
)

type leaderboardPage struct {
	store    *store.Store
	query    *query.Reader
	builders *priority.Builders
}

func (p leaderboardPage) build(r *http.Request, site webclient.Site) (webclient.Page, error) {
	variant, limit, err := query.ParseLeaderboard(r)
	if err != nil {
		return nil, err
	}
	return priority.Build(r.Context(), p.builders, func() (webclient.Page, error) {
		leaders, err := p.query.Leaderboard(r.Context(), variant, limit)
		if err != nil {
			return nil, err
		}
		rated, err := p.store.RatedVariants(r.Context())
		return webclient.Leaderboard{Site: site, Variant: variant, Ratings: leaders.Ratings, Rated: rated}, err
	})
}

package pages

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/webclient"
)

func (s *server) leaderboardPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	variant, limit, err := backend.ParseLeaderboard(r)
	if err != nil {
		return nil, err
	}
	return priority.Build(r.Context(), s.Builders, func() (webclient.Page, error) {
		leaders, err := s.Leaderboard(r.Context(), variant, limit)
		if err != nil {
			return nil, err
		}
		rated, err := s.Store.RatedVariants(r.Context())
		return webclient.Leaderboard{Site: site, Variant: variant, Ratings: leaders.Ratings, Rated: rated}, err
	})
}

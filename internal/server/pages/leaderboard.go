package pages

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/webclient"
)

const (
	leadersOnAPage = 50

	// lowestRank bounds the ratings that are read to reach a page, or to rank the visitor.
	lowestRank = 5000
)

func (s *server) leaderboardPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	variant, err := backend.ParseVariant(r)
	if err != nil {
		return nil, err
	}
	number, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("page"), "1"))
	if err != nil || number < 1 || number > lowestRank/leadersOnAPage {
		return nil, errBadLink
	}
	ctx, skipped := r.Context(), (number-1)*leadersOnAPage
	page := webclient.Leaderboard{Site: site, Variant: variant, Previous: number - 1, LowestRank: lowestRank}
	return priority.Build(ctx, s.Builders, func() (webclient.Page, error) {
		leaders, err := s.Leaderboard(ctx, variant, skipped, leadersOnAPage+1)
		if err != nil {
			return nil, err
		}
		if len(leaders.Ratings) > leadersOnAPage && skipped+leadersOnAPage < lowestRank {
			page.Next = number + 1
		}
		for i, rating := range leaders.Ratings[:min(len(leaders.Ratings), leadersOnAPage)] {
			own := rating.Player.ID == identity.ID(site.Player)
			page.Rows = append(page.Rows, webclient.RankedRating{Standing: rating, Rank: skipped + i + 1, Own: own})
		}
		if err := s.addOwnRow(ctx, &page, skipped); err != nil {
			return nil, err
		}
		page.Rated, err = s.Store.RatedVariants(ctx)
		return page, err
	})
}

// addOwnRow adds the visitor's rating, if they have one and it is on another page.
func (s *server) addOwnRow(ctx context.Context, page *webclient.Leaderboard, skipped int) error {
	if page.Player == nil || slices.ContainsFunc(page.Rows, func(row webclient.RankedRating) bool { return row.Own }) {
		return nil
	}
	ratings, err := s.Ratings(ctx, page.Player.ID)
	i := slices.IndexFunc(ratings, func(r webclient.Rating) bool { return r.Variant == page.Variant })
	if err != nil || i < 0 {
		return err
	}
	rank, err := s.Store.Rank(ctx, page.Player.ID, page.Variant, lowestRank)
	at := len(page.Rows)
	if rank > 0 && rank <= skipped {
		at = 0
	}
	page.Rows = slices.Insert(page.Rows, at, webclient.RankedRating{Standing: ratings[i], Rank: rank, Own: true, Apart: true})
	page.OwnPage = (rank + leadersOnAPage - 1) / leadersOnAPage
	return err
}

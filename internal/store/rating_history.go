package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	extendRatingHistory = `INSERT INTO rating_history (player, variant, games, rating)
		SELECT player, variant, games, rating FROM ratings WHERE player = $1 AND variant = $2
		ON CONFLICT (player, variant, games) DO UPDATE SET rating = excluded.rating`

	listRatingHistory = `SELECT games, rating FROM rating_history WHERE player = $1 AND variant = $2 ORDER BY games DESC LIMIT $3`
)

// RatingHistory returns a player's rating after each of their last games on a variant,
// the oldest first. If that reaches their first game, a newcomer's rating comes before it.
func (s *Store) RatingHistory(ctx context.Context, player string, v rules.Variant, games int) ([]account.PastRating, error) {
	history, err := query(ctx, s, func(rows *sql.Rows) (past account.PastRating, err error) {
		err = rows.Scan(&past.Games, &past.Value)
		return past, err
	}, listRatingHistory, player, variantNumber(v), games)
	if len(history) > 0 && history[len(history)-1].Games == 1 {
		history = append(history, account.PastRating{Value: account.Unrated.Value})
	}
	slices.Reverse(history)
	return history, err
}

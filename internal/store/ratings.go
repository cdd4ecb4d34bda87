package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	selectStandings = `SELECT id, name, bot, variant, rating, deviation, volatility, games, rated_at
		FROM ratings JOIN players ON id = player `

	onLeaderboard = `WHERE variant = $1 AND NOT banned AND NOT deleted `
	inRankOrder   = ` ORDER BY established DESC, rating DESC, player DESC`

	listLeaders = selectStandings + onLeaderboard + inRankOrder + ` LIMIT $2 OFFSET $3`

	// countAbove counts up to $3 of those who rank above the player $2.
	countAbove = `SELECT count(*) FROM (SELECT 1 FROM ratings JOIN players ON id = player ` + onLeaderboard + `
		AND (established, rating, player) > (SELECT established, rating, player FROM ratings WHERE player = $2 AND variant = $1)` +
		inRankOrder + ` LIMIT $3) AS above`

	findExpiredRatings = `SELECT player, variant FROM ratings WHERE established AND provisional_at <= $1 ORDER BY provisional_at LIMIT $2`

	// expiryBatch is as many ratings as go in a commit, which moves must wait for.
	expiryBatch = 128

	// findRatedVariants seeks each next variant in the index, rather than read every rating.
	findRatedVariants = `WITH RECURSIVE found (variant) AS (
		SELECT min(variant) FROM ratings UNION ALL
		SELECT (SELECT min(variant) FROM ratings WHERE variant > found.variant) FROM found WHERE variant IS NOT NULL)
		SELECT variant FROM found WHERE variant IS NOT NULL`
)

// Leaders returns the highest ratings on a variant as they are now, with the
// provisional ones after all the others. It reads through those that it skips.
func (s *Store) Leaders(ctx context.Context, v rules.Variant, skip, limit int) ([]account.Standing, error) {
	now := time.Now()
	_ = s.expireRatings(ctx, now) // a database that cannot save still shows the last order
	return query(ctx, s, standingAt(now), listLeaders, variantNumber(v), limit, skip)
}

// Rank returns a rated player's place among the [Store.Leaders], from 1, or 0 if it
// is below lowest.
func (s *Store) Rank(ctx context.Context, player string, v rules.Variant, lowest int) (int, error) {
	above, err := s.number(ctx, countAbove, variantNumber(v), player, lowest)
	if err != nil || int(above) == lowest {
		return 0, err
	}
	return int(above) + 1, nil
}

// expireRatings marks the ratings that an absence has made provisional. It writes
// only if there are some, and each is marked once.
func (s *Store) expireRatings(ctx context.Context, now time.Time) error {
	for {
		expired, err := s.number(ctx, `SELECT count(*) FROM (`+findExpiredRatings+`) AS expired`, now.UnixMilli(), 1)
		if err != nil || expired == 0 {
			return err
		}
		err = s.submit(ctx, func(tx *sqldb.Tx) error {
			if err := s.db.Backend.Lock(tx, sqldb.Ratings); err != nil {
				return err
			}
			return tx.Run(`UPDATE ratings SET established = FALSE WHERE (player, variant) IN (`+findExpiredRatings+`)`, now.UnixMilli(), expiryBatch)
		})
		if err != nil {
			return err
		}
	}
}

// StandingsAt returns a player's ratings after an absence that lasts until now,
// the most played first.
func (s *Store) StandingsAt(ctx context.Context, player string, now time.Time) ([]account.Standing, error) {
	return query(ctx, s, standingAt(now), selectStandings+`WHERE player = $1 ORDER BY games DESC, variant`, player)
}

// RatedVariants returns those on which anyone has a rating.
func (s *Store) RatedVariants(ctx context.Context) ([]rules.Variant, error) {
	return query(ctx, s, func(rows *sql.Rows) (rules.Variant, error) {
		var number int
		err := rows.Scan(&number)
		return numberedVariant(number), err
	}, findRatedVariants)
}

// Strength returns a player's rating on a variant, or a newcomer's.
func (s *Store) Strength(ctx context.Context, player string, v rules.Variant) (value, deviation float64, err error) {
	found, err := query(ctx, s, standingAt(time.Now()), selectStandings+`WHERE player = $1 AND variant = $2`, player, variantNumber(v))
	r := append(found, account.Standing{Rating: account.Unrated.Rating})[0].Rating
	return r.Value, r.Deviation, err
}

// standingAt returns a scanner that allows for the absence until now.
func standingAt(now time.Time) func(*sql.Rows) (account.Standing, error) {
	return func(rows *sql.Rows) (s account.Standing, err error) {
		var variant int
		var r account.Rating
		err = rows.Scan(&s.Player.ID, &s.Player.Name, &s.Player.Bot, &variant,
			&r.Value, &r.Deviation, &r.Volatility, &s.Games, timestamp{&r.RatedAt})
		s.Variant, s.Rating = numberedVariant(variant), r.At(now)
		return s, err
	}
}

// saveRatings rates a game in the transaction that saves its result, and only once.
func (s *Store) saveRatings(tx *sqldb.Tx, g *game.Game) error {
	err := tx.Change(`UPDATE games SET counted = TRUE WHERE id = $1 AND NOT counted`, g.ID)
	if errors.Is(err, sqldb.ErrUnchanged) {
		return nil
	}
	if err == nil {
		err = s.db.Backend.Lock(tx, sqldb.Ratings)
	}
	if err != nil {
		return err
	}
	xID, oID, variant := g.Seats.X.Player.ID, g.Seats.O.Player.ID, variantNumber(g.Board.Variant())
	x, xErr := readRating(tx, xID, variant)
	o, oErr := readRating(tx, oID, variant)
	if err := cmp.Or(xErr, oErr); err != nil {
		return err
	}
	before := protocol.Sides[account.Rating]{X: x, O: o}
	after := account.Rate(before, g.Winner, g.ChangedAt)
	if err := saveRatingChanges(tx, g, before, after); err != nil {
		return err
	}
	if err := writeRating(tx, xID, variant, after.X); err != nil {
		return err
	}
	return writeRating(tx, oID, variant, after.O)
}

func readRating(tx *sqldb.Tx, player string, variant int) (r account.Rating, err error) {
	err = tx.Row(`SELECT rating, deviation, volatility, rated_at FROM ratings WHERE player = $1 AND variant = $2`,
		player, variant).Scan(&r.Value, &r.Deviation, &r.Volatility, timestamp{&r.RatedAt})
	if errors.Is(err, sql.ErrNoRows) {
		return account.Unrated, nil
	}
	return r, err
}

func writeRating(tx *sqldb.Tx, player string, variant int, r account.Rating) error {
	err := tx.Change(`INSERT INTO ratings (player, variant, rating, deviation, volatility, games, rated_at, provisional_at, established)
		VALUES ($1, $2, $3, $4, $5, 1, $6, $7, $8) ON CONFLICT (player, variant) DO UPDATE SET
		rating = $3, deviation = $4, volatility = $5, games = ratings.games + 1, rated_at = $6, provisional_at = $7, established = $8`,
		player, variant, r.Value, r.Deviation, r.Volatility, r.RatedAt.UnixMilli(), r.ProvisionalAt().UnixMilli(), !r.Provisional())
	if err != nil {
		return err
	}
	return tx.Change(extendRatingHistory, player, variant)
}

func variantNumber(v rules.Variant) int {
	return int(v.Rule)*1_000_000 + v.Width*10_000 + v.Height*100 + v.LineLength
}

func numberedVariant(number int) rules.Variant {
	return rules.Variant{Width: number / 10_000 % 100, Height: number / 100 % 100, LineLength: number % 100, Rule: rules.Rule(number / 1_000_000)}
}

package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	selectStandings = `SELECT id, name, bot, variant, rating, deviation, volatility, games, rated_at
		FROM ratings JOIN players ON id = player `

	listLeaders = selectStandings + `WHERE variant = $1 AND NOT banned AND NOT deleted
		ORDER BY established DESC, rating DESC LIMIT $2`

	findExpiredRatings = `SELECT player, variant FROM ratings WHERE established AND provisional_at <= $1 ORDER BY provisional_at LIMIT $2`

	// expiryBatch is as many ratings as go in a commit, which moves must wait for.
	expiryBatch = 128

	// findRatedVariants hops along the index, rather than read every rating.
	findRatedVariants = `WITH RECURSIVE found (variant) AS (
		SELECT min(variant) FROM ratings UNION ALL
		SELECT (SELECT min(variant) FROM ratings WHERE variant > found.variant) FROM found WHERE variant IS NOT NULL)
		SELECT variant FROM found WHERE variant IS NOT NULL`
)

// Standing is a player's rating on one variant.
type Standing struct {
	Player  protocol.Player
	Variant rules.Variant
	Rating  rating.Rating
	Games   int
}

// Leaders returns the highest ratings on a variant as they are now, with the
// provisional ones after all the others.
func (s *Store) Leaders(ctx context.Context, v rules.Variant, limit int) ([]Standing, error) {
	now := time.Now()
	_ = s.expireRatings(ctx, now) // a database that cannot save still shows the last order
	return query(ctx, s, standingAt(now), listLeaders, variantNumber(v), limit)
}

// expireRatings marks the ratings that an absence has made provisional. It writes
// only if there are some, and each is marked once.
func (s *Store) expireRatings(ctx context.Context, now time.Time) error {
	for {
		expired, err := s.number(ctx, `SELECT count(*) FROM (`+findExpiredRatings+`) AS expired`, now.UnixMilli(), 1)
		if err != nil || expired == 0 {
			return err
		}
		err = s.submit(ctx, func(tx *transaction) error {
			if err := s.lockRatings(tx); err != nil {
				return err
			}
			return tx.run(`UPDATE ratings SET established = FALSE WHERE (player, variant) IN (`+findExpiredRatings+`)`, now.UnixMilli(), expiryBatch)
		})
		if err != nil {
			return err
		}
	}
}

// StandingsOf is like StandingsAt, with each rating as its last game left it.
func (s *Store) StandingsOf(ctx context.Context, player string) ([]Standing, error) {
	return s.StandingsAt(ctx, player, time.Time{})
}

// StandingsAt returns a player's ratings after an absence that lasts until now,
// the most played first.
func (s *Store) StandingsAt(ctx context.Context, player string, now time.Time) ([]Standing, error) {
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
	r := append(found, Standing{Rating: rating.Newcomer})[0].Rating
	return r.Value, r.Deviation, err
}

// standingAt returns a scanner that allows for the absence until now.
func standingAt(now time.Time) func(*sql.Rows) (Standing, error) {
	return func(rows *sql.Rows) (s Standing, err error) {
		var variant int
		var ratedAt int64
		err = rows.Scan(&s.Player.ID, &s.Player.Name, &s.Player.Bot, &variant,
			&s.Rating.Value, &s.Rating.Deviation, &s.Rating.Volatility, &s.Games, &ratedAt)
		s.Variant, s.Rating = numberedVariant(variant), s.Rating.AfterAbsence(now.Sub(time.UnixMilli(ratedAt)))
		return s, err
	}
}

// lockRatings keeps other nodes from changing any rating until the commit.
func (s *Store) lockRatings(tx *transaction) error {
	if !s.postgres {
		return nil
	}
	return tx.run(`SELECT pg_advisory_xact_lock($1)`, ratingLock)
}

// rate counts a result, in the transaction that saves it. Each game is a rating
// period of its own. A game is saved again for a rematch, but counted only once.
func (s *Store) rate(tx *transaction, g *game.Game) error {
	err := tx.change(`UPDATE games SET counted = TRUE WHERE id = $1 AND NOT counted`, g.ID)
	if errors.Is(err, errUnchanged) {
		return nil
	}
	if err == nil {
		err = s.lockRatings(tx)
	}
	if err != nil {
		return err
	}
	variant := variantNumber(g.Board.Variant())
	before := map[rules.Mark]rating.Rating{}
	for _, side := range []rules.Mark{rules.X, rules.O} {
		r, ratedAt := rating.Newcomer, g.ChangedAt.UnixMilli()
		err := tx.row(`SELECT rating, deviation, volatility, rated_at FROM ratings WHERE player = $1 AND variant = $2`,
			g.Seats.Of(side).Player.ID, variant).Scan(&r.Value, &r.Deviation, &r.Volatility, &ratedAt)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		before[side] = r.AfterAbsence(g.ChangedAt.Sub(time.UnixMilli(ratedAt)))
	}
	for side, r := range before {
		score := map[rules.Mark]float64{side: 1, rules.Empty: 0.5}[g.Winner]
		r = r.After(rating.Result{Opponent: before[side.Other()], Score: score})
		err := tx.change(`INSERT INTO ratings (player, variant, rating, deviation, volatility, games, rated_at, provisional_at, established)
			VALUES ($1, $2, $3, $4, $5, 1, $6, $7, $8) ON CONFLICT (player, variant) DO UPDATE SET
			rating = $3, deviation = $4, volatility = $5, games = ratings.games + 1, rated_at = $6, provisional_at = $7, established = $8`,
			g.Seats.Of(side).Player.ID, variant, r.Value, r.Deviation, r.Volatility,
			g.ChangedAt.UnixMilli(), g.ChangedAt.Add(r.EstablishedFor()).UnixMilli(), !r.Provisional())
		if err != nil {
			return err
		}
	}
	return nil
}

func variantNumber(v rules.Variant) int {
	return v.Width*10_000 + v.Height*100 + v.LineLength
}

func numberedVariant(number int) rules.Variant {
	return rules.Variant{Width: number / 10_000, Height: number / 100 % 100, LineLength: number % 100}
}

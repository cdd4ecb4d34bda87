package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	selectStandings = `SELECT id, name, bot, variant, rating, deviation, volatility, games
		FROM ratings JOIN players ON id = player `

	listLeaders = selectStandings + `WHERE variant = $1 AND NOT banned AND NOT deleted ORDER BY rating DESC LIMIT $2`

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

// Leaders returns the highest ratings on a variant.
func (s *Store) Leaders(ctx context.Context, v rules.Variant, limit int) ([]Standing, error) {
	return query(ctx, s, scanStanding, listLeaders, variantNumber(v), limit)
}

// StandingsOf returns a player's ratings, the most played first.
func (s *Store) StandingsOf(ctx context.Context, player string) ([]Standing, error) {
	return query(ctx, s, scanStanding, selectStandings+`WHERE player = $1 ORDER BY games DESC, variant`, player)
}

// RatedVariants returns those on which anyone has a rating.
func (s *Store) RatedVariants(ctx context.Context) ([]rules.Variant, error) {
	return query(ctx, s, func(rows *sql.Rows) (rules.Variant, error) {
		var number int
		err := rows.Scan(&number)
		return numberedVariant(number), err
	}, findRatedVariants)
}

// Strength implements [hub.Store].
func (s *Store) Strength(ctx context.Context, player string, v rules.Variant) (hub.Strength, error) {
	found, err := query(ctx, s, scanStanding, selectStandings+`WHERE player = $1 AND variant = $2`, player, variantNumber(v))
	r := append(found, Standing{Rating: rating.Newcomer})[0].Rating
	return hub.Strength{Rating: r.Value, Deviation: r.Deviation}, err
}

func scanStanding(rows *sql.Rows) (s Standing, err error) {
	var variant int
	err = rows.Scan(&s.Player.ID, &s.Player.Name, &s.Player.Bot, &variant,
		&s.Rating.Value, &s.Rating.Deviation, &s.Rating.Volatility, &s.Games)
	s.Variant = numberedVariant(variant)
	return s, err
}

// rate counts a result, in the transaction that saves it. Each game is a rating
// period of its own. A game is saved again for a rematch, but counted only once.
func (s *Store) rate(tx *transaction, g *room.Game) error {
	err := tx.change(`UPDATE games SET counted = TRUE WHERE id = $1 AND NOT counted`, g.ID)
	if errors.Is(err, errUnchanged) {
		return nil
	}
	if err == nil && s.postgres { // another node may be rating the same player
		err = tx.run(`SELECT pg_advisory_xact_lock($1)`, ratingLock)
	}
	if err != nil {
		return err
	}
	variant := variantNumber(g.Board.Variant())
	before := map[rules.Mark]rating.Rating{}
	for _, side := range []rules.Mark{rules.X, rules.O} {
		r := rating.Newcomer
		err := tx.row(`SELECT rating, deviation, volatility FROM ratings WHERE player = $1 AND variant = $2`,
			g.Seats.Of(side).Player.ID, variant).Scan(&r.Value, &r.Deviation, &r.Volatility)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		before[side] = r
	}
	for side, r := range before {
		score := map[rules.Mark]float64{side: 1, rules.Empty: 0.5}[g.Winner]
		r = r.After(rating.Result{Opponent: before[side.Other()], Score: score})
		err := tx.change(`INSERT INTO ratings (player, variant, rating, deviation, volatility, games)
			VALUES ($1, $2, $3, $4, $5, 1) ON CONFLICT (player, variant)
			DO UPDATE SET rating = $3, deviation = $4, volatility = $5, games = ratings.games + 1`,
			g.Seats.Of(side).Player.ID, variant, r.Value, r.Deviation, r.Volatility)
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

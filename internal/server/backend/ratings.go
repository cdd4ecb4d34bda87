package backend

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

// Leaderboard is the highest ratings on a board, and the body of GET /v1/leaderboard.
type Leaderboard struct {
	rules.Variant
	Ratings []webclient.Rating `json:"ratings"`
}

// ParseVariant returns the board that a request asks for. What is not given has its default.
func ParseVariant(r *http.Request) (rules.Variant, error) {
	var variant rules.Variant
	query := r.URL.Query()
	badRule := variant.Rule.UnmarshalText([]byte(query.Get("rule")))
	variant = variant.WithDefaults()
	for name, size := range map[string]*int{"width": &variant.Width, "height": &variant.Height, "lineLength": &variant.LineLength} {
		if text := query.Get(name); text != "" {
			*size, _ = strconv.Atoi(text) // New refuses the 0
		}
	}
	empty, err := rules.New(variant)
	if err := cmp.Or(badRule, err); err != nil {
		return variant, protocol.BadRequest.Errorf("There is no such board: %v.", err)
	}
	return empty.Variant(), nil
}

// Leaderboard reads one. The caller should hold a builder's slot.
func (b *Backend) Leaderboard(ctx context.Context, variant rules.Variant, skip, limit int) (Leaderboard, error) {
	standings, err := b.Store.Leaders(ctx, variant, skip, limit)
	return Leaderboard{variant, roundRatings(standings)}, err
}

// Ratings returns a player's rating on each board.
func (b *Backend) Ratings(ctx context.Context, player string) ([]webclient.Rating, error) {
	standings, err := b.Store.StandingsAt(ctx, player, time.Now())
	return roundRatings(standings), err
}

func roundRatings(standings []account.Standing) []webclient.Rating {
	ratings := make([]webclient.Rating, len(standings))
	for i, s := range standings {
		ratings[i] = webclient.Rating{
			Player: s.Player, Variant: s.Variant, Games: s.Games, Provisional: s.Rating.Provisional(),
			Rating: int(math.Round(s.Rating.Value)), Deviation: int(math.Round(s.Rating.Deviation)),
		}
	}
	return ratings
}

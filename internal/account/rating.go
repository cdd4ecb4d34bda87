package account

import (
	"time"

	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Standing is a player's rating on one variant, at some time.
type Standing struct {
	Player  protocol.Player
	Variant rules.Variant
	Rating  rating.Rating
	Games   int
}

// PastRating is what a player's rating on one variant was after a number of games.
type PastRating struct {
	Games int
	Value float64
}

// Rating is a player's rating on one variant, as their last game left it.
type Rating struct {
	rating.Rating
	RatedAt time.Time
}

// Unrated is the rating of a player who has had no rated game.
var Unrated = Rating{Rating: rating.Newcomer}

// At returns the rating after an absence that lasts until now.
func (r Rating) At(now time.Time) rating.Rating {
	return r.AfterAbsence(now.Sub(r.RatedAt))
}

// ProvisionalAt returns when an absence would make the rating provisional.
func (r Rating) ProvisionalAt() time.Time {
	return r.RatedAt.Add(r.EstablishedFor())
}

// Rate returns both ratings after a game, which is a rating period of its own.
func Rate(before protocol.Sides[Rating], winner rules.Mark, ended time.Time) protocol.Sides[Rating] {
	x, o := before.X.At(ended), before.O.At(ended)
	xScore := map[rules.Mark]float64{rules.X: 1, rules.Empty: 0.5, rules.O: 0}[winner]
	return protocol.Sides[Rating]{
		X: Rating{x.After(rating.Result{Opponent: o, Score: xScore}), ended},
		O: Rating{o.After(rating.Result{Opponent: x, Score: 1 - xScore}), ended},
	}
}

package account

import (
	"math"

	"github.com/tictactoe/tictactoe/internal/rating"
)

// ShownRating is a rating as people see it.
type ShownRating struct {
	Rating      int  `json:"rating"`
	Provisional bool `json:"provisional"`
}

// Show rounds a rating.
func Show(r rating.Rating) ShownRating {
	return ShownRating{Rating: int(math.Round(r.Value)), Provisional: r.Provisional()}
}

// RatingChange is what one game does to a player's rating.
type RatingChange struct {
	Before ShownRating  `json:"before"`
	After  *ShownRating `json:"after,omitempty"` // nil until the game ends
}

package store

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/internal/rating"
)

func TestARankIsThePlaceInThePagesOfLeaders(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx := t.Context()
		for i := range 12 { // many are level, and half are provisional
			r := rating.Rating{Value: float64(1500 + i%3), Deviation: float64(60 + i%2*100), Volatility: 0.06}
			setRating(t, s, newPerson(t, s, fmt.Sprint(i)), r, 0)
		}
		must(0, s.Ban(ctx, must(s.Leaders(ctx, small, 0, 1))[0].Player.ID, true))
		var ranks []int
		for skip := 0; skip < 12; skip += 3 {
			for _, leader := range must(s.Leaders(ctx, small, skip, 3)) {
				ranks = append(ranks, must(s.Rank(ctx, leader.Player.ID, small, 9)))
			}
		}
		expect(t, "ranks", ranks, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0})
	})
}

func TestARatingsHistoryHasEachGameAndGoesWithItsPlayer(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, north, south := t.Context(), newPerson(t, s, "North"), newPerson(t, s, "South")
		must(0, saveGames(ctx, s, newMatch(t, s, "won", small, north, south)))
		must(0, saveGames(ctx, s, newMatch(t, s, "elsewhere", large, north, south)))
		must(0, saveGames(ctx, s, newMatch(t, s, "lost", small, south, north)))
		history := func(games int) (text string) {
			for _, past := range must(s.RatingHistory(ctx, north.ID, small, games)) {
				text += fmt.Sprintf("%d:%.0f ", past.Games, past.Value)
			}
			return text
		}
		expect(t, "the whole", history(5), "0:1500 1:1662 2:1433 ")
		expect(t, "the last game", history(1), "2:1433 ")
		must(0, s.Delete(ctx, north.ID))
		expect(t, "after deletion", history(5), "")
	})
}

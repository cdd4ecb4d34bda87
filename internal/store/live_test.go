package store

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
)

func TestLiveGamesAreTheNamedAndTheNewest(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		north := newPerson(t, s, "North")
		private := seated("private", protocol.Play, north, north)
		private.Policy.Public = false
		must(0, saveGames(t.Context(), s, private, seated("tied", protocol.Tie, north, north)))
		for i := range 30 {
			must(0, saveGames(t.Context(), s, seated(fmt.Sprint(i), protocol.Play, north, north)))
		}
		games := must(s.LiveGames(t.Context(), []string{"2", "private", "29", "tied", "unknown", "4"}))
		expect(t, "the first", idsOf(games[:2]), "29 28")
		expect(t, "the last", idsOf(games[23:]), "6 4 2")
	})
}

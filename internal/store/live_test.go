package store

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/internal/game"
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

func TestLeadingGamesGoByTheBetterPlaceAndThenTheNewest(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		first, second, unplaced := newPerson(t, s, "North"), newPerson(t, s, "South"), newPerson(t, s, "East")
		newOpenTournament(t, s, "party", first)
		games := []game.Game{
			seated("second", protocol.Play, second, unplaced), seated("first", protocol.Play, unplaced, first), seated("tied", protocol.Tie, first, second),
		}
		for i := range 60 {
			games = append(games, seated(fmt.Sprint(i), protocol.Play, unplaced, unplaced))
		}
		for i := range games {
			games[i].Slot = game.Slot{Tournament: "party", Number: i + 1}
		}
		must(0, saveGames(t.Context(), s, games...))
		leading := must(s.LeadingGames(t.Context(), "party", map[string]int{first.ID: 1, second.ID: 2}))
		expect(t, "how many, and the first", fmt.Sprint(len(leading), " ", idsOf(leading[:4])), "50 first second 59 58")
	})
}

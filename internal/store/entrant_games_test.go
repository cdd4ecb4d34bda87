package store

import (
	"fmt"
	"math"
	"testing"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestAnEntrantsGamesAreFoundByIdOrNameInBoundedSteps(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, bot, namesake, north := t.Context(), must(s.HouseBot(t.Context(), "a")), newPerson(t, s, "a"), newPerson(t, s, "North")
		newOpenTournament(t, s, "party", north)
		save := func(id string, slot int, status protocol.Status, x, o protocol.Player, labelOfX string) {
			g := seated(id, status, x, o)
			g.Slot, g.Seats.X.Label = game.Slot{Tournament: "party", Number: slot}, labelOfX
			must(0, saveGames(ctx, s, g))
		}
		save("off", 1, protocol.Aborted, bot, north, "")
		save("first", 1, protocol.Win, bot, north, "")
		save("people", 2, protocol.Win, north, namesake, "")
		save("alias", 3, protocol.Win, bot, north, "twin")
		save("late", 2*maxSlotsScanned, protocol.Play, north, bot, "")
		list := func(entrant, opponent string, from, limit int) string {
			games, next, err := s.GamesOfEntrant(ctx, EntrantListing{Tournament: "party", Entrant: entrant, Opponent: opponent, From: from, Limit: limit})
			return fmt.Sprint(idsOf(must(games, err)), " ", next)
		}
		expect(t, "a bot's", list("a", "", 1, 9), "first 100000")
		expect(t, "its next page", list("a", "", 100000, 9), "late 0")
		expect(t, "those under its other name", list("twin", "", 1, 9), "alias 100000")
		expect(t, "a full page", list(north.ID, "", 1, 2), "first people 3")
		expect(t, "those of two", list(namesake.ID, north.ID, 1, 9), "people 100000")
		expect(t, "far past the end", list("a", "", math.MaxInt, 9), " 0")

		must(0, enter(t, s, "party", north))
		entry := must(s.EntryOf(ctx, "party", north.ID))
		expect(t, "an entry", fmt.Sprint(entry.Settings.Open, " ", entry.State), "true ACTIVE")
		_, err := s.EntryOf(ctx, "party", namesake.ID)
		expectError(t, "a stranger's entry", err, tournament.ErrNotFound)
	})
}

package store

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store/storetest"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestAPlayersGamesAreFilteredAndPrivateOnesStayHidden(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		north, south, bot := newPerson(t, s, "North"), newPerson(t, s, "South"), must(s.HouseBot(t.Context(), "random"))
		win := func(id string, x, o protocol.Player, winner rules.Mark) game.Game {
			g := seated(id, protocol.Win, x, o)
			g.Winner = winner
			return g
		}
		secret, watched := win("secret", south, north, rules.O), win("watched", bot, bot, rules.X)
		secret.Policy.Public, watched.Creator = false, north.ID
		void := win("void", south, north, rules.X)
		void.Policy.Rated, void.RatingVoid = true, true
		expired := storetest.Moved(seated("expired", protocol.Aborted, north, south))
		expired.Seq, expired.BoardSeq = 1, 1
		must(0, saveGames(t.Context(), s, secret, watched, void, expired, win("lost", north, south, rules.O), win("alone", north, north, rules.X),
			seated("cancelled", protocol.Aborted, north, protocol.Player{}), seated("unplayed", protocol.Aborted, north, south),
			seated("tied", protocol.Tie, south, north), seated("open", protocol.Waiting, north, protocol.Player{})))
		must(0, saveGames(t.Context(), s, newMatch(t, s, "rated", small, north, south)))

		for _, test := range []struct {
			viewer string
			played Played
			want   string
		}{
			{north.ID, Played{Only: All}, "open rated tied alone | lost expired void secret"},
			{south.ID, Played{Only: All}, "rated tied alone lost | expired void secret"},
			{"", Played{Only: All}, "rated tied alone lost | expired void"},
			{north.ID, Played{Only: Rated}, "rated"},
			{north.ID, Played{Only: Won}, "rated secret"},
			{bot.ID, Played{Only: Won}, "rated"},
			{north.ID, Played{Only: Lost}, "lost void"},
			{north.ID, Played{Only: Tied}, "tied"},
			{north.ID, Played{Only: Private}, "secret"},
			{bot.ID, Played{Only: Private}, ""},
			{"", Played{Only: Private}, ""},
			{north.ID, Played{Only: All, Variant: small}, "rated"},
		} {
			expect(t, fmt.Sprintf("%+v", test), pages(t, s, Listing{Player: north.ID, Viewer: test.viewer, Played: test.played, Limit: 4}), test.want)
		}
	})
}

func TestAFilteredPageEndsEarlyAmongOtherGames(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		north, south := newPerson(t, s, "North"), newPerson(t, s, "South")
		var games []game.Game
		for i := range maxScanned + 2 {
			games = append(games, seated(fmt.Sprint(i), protocol.Tie, north, south))
			games[i].Policy.Public = i > 1
		}
		must(0, saveGames(t.Context(), s, games...))
		expect(t, "the pages", pages(t, s, Listing{Player: north.ID, Viewer: north.ID, Played: Played{Only: Private}, Limit: 5}), "1 | 0")
	})
}

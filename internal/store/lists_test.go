package store

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

func idsOf(games []game.Game) string {
	var ids []string
	for _, g := range games {
		ids = append(ids, g.ID)
	}
	return strings.Join(ids, " ")
}

// pages returns the ids of a whole list, such as "a b | c".
func pages(t *testing.T, s *Store, l Listing) string {
	games, next, err := s.ListGames(t.Context(), l)
	if l.Next = must(next, err); next == "" {
		return idsOf(games)
	}
	return idsOf(games) + " | " + pages(t, s, l)
}

func seated(id string, status protocol.Status, x, o protocol.Player) game.Game {
	g := newGame(id)
	g.Policy.Public, g.Status = true, status
	g.Seats.X, g.Seats.O = game.Seat{Player: x, Taken: x.ID != ""}, game.Seat{Player: o, Taken: o.ID != ""}
	return g
}

func TestGamesAreFoundAndListed(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx := t.Context()
		north, south, bot := newPerson(t, s, "North"), newPerson(t, s, "South"), must(s.HouseBot(ctx, "random"))

		private := seated("private", protocol.Play, south, north)
		private.Policy.Public, private.ChangedAt = false, time.UnixMilli(2000)
		invited := seated("invited", protocol.Waiting, north, bot)
		invited.Seats.O.Taken = false
		house := seated("house", protocol.Play, bot, bot)
		house.Creator, house.Key, house.Seats.X.House, house.Seats.O.House = north.ID, "k", true, true
		must(0, saveGames(ctx, s, seated("won", protocol.Win, north, south), seated("live", protocol.Play, north, south),
			private, invited, house, seated("tied", protocol.Tie, south, north)))
		again := newGame("again")
		again.Creator, again.Key = north.ID, "k"
		expectError(t, "a key used twice", saveGames(ctx, s, again), game.ErrConflict)

		ids := func(found []string, err error) string { return strings.Join(must(found, err), " ") }
		expect(t, "North's games", ids(s.UnfinishedGames(ctx, north.ID)), "house invited private live")
		expect(t, "the bot's games", ids(s.UnfinishedGames(ctx, bot.ID)), "house")
		expect(t, "North's key", must(s.GameByKey(ctx, north.ID, "k")).ID, "house")
		expectError(t, "another's key", errorOf(s.GameByKey(ctx, south.ID, "k")), game.ErrNotFound)
		expect(t, "challenges to the bot", ids(s.ChallengesTo(ctx, bot.ID)), "invited")
		expect(t, "challenges to North", ids(s.ChallengesTo(ctx, north.ID)), "")
		expect(t, "between house bots", ids(s.HouseGames(ctx)), "house")
		expect(t, "due before all", ids(s.DueGames(ctx, time.UnixMilli(999))), "")
		expect(t, "due before the last", ids(s.DueGames(ctx, private.WakeAt().Add(-time.Millisecond))), "house invited live")
		expect(t, "due with the last", ids(s.DueGames(ctx, private.WakeAt())), "house invited private live")
		for listing, want := range map[Listing]string{
			{Limit: 1}:                   "house | live",
			{Limit: 3, Player: north.ID}: "house live tied | won",
			{Limit: 2, Player: north.ID, Viewer: north.ID}:             "house invited | private live | tied won",
			{Limit: 1, Player: north.ID, Viewer: south.ID}:             "house | private | live | tied | won",
			{Limit: 3, Player: north.ID, Viewer: north.ID, Live: true}: "house invited private | live",
			{Limit: 9, Player: "nobody"}:                               "",
		} {
			if got := pages(t, s, listing); got != want {
				t.Errorf("%+v lists %q, want %q", listing, got, want)
			}
		}
		_, _, err := s.ListGames(ctx, Listing{Limit: 1, Next: "x1"})
		expectError(t, "a made-up cursor", err, ErrBadCursor)
	})
}

// withReadHook returns a store that reads the same database, and calls after with
// the count of its queries as each ends.
func withReadHook(t *testing.T, s *Store, after func(queries int)) *Store {
	hooked := &Store{db: s.db, reads: make(chan func()), stopped: s.stopped}
	go func() {
		for queries := 1; ; queries++ {
			select {
			case read := <-hooked.reads:
				read()
				after(queries)
			case <-t.Context().Done():
				return
			}
		}
	}()
	return hooked
}

func TestAPageOfLiveGamesTakesAtMostTwoQueries(t *testing.T) {
	t.Parallel()
	path := newPath(t)
	s, stop := run(t, path)
	north := newPerson(t, s, "North")
	for i := range 50 {
		must(0, saveGames(t.Context(), s, seated(fmt.Sprint(i), protocol.Play, north, north)))
	}
	listWithin := func(most int) {
		hooked := withReadHook(t, s, func(queries int) {
			if queries > most {
				t.Errorf("there was a query number %d", queries)
			}
		})
		games, _, err := hooked.ListGames(t.Context(), Listing{Limit: 50})
		expect(t, "the games", len(must(games, err)), 50)
	}
	listWithin(1)
	stop()
	s, _ = run(t, path) // the journal now lacks them
	listWithin(2)
}

func TestAStrangersPageEndsEarlyAmongPrivateGames(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		north, south := newPerson(t, s, "North"), newPerson(t, s, "South")
		games := []game.Game{seated("old", protocol.Tie, north, south)}
		for i := range 2*maxScanned + 10 {
			games = append(games, seated(fmt.Sprint(i), protocol.Tie, north, south))
			games[i+1].Policy.Public = i == maxScanned+10
		}
		for _, batch := range [][]game.Game{games[:maxScanned], games[maxScanned:], {seated("new", protocol.Tie, south, north)}} {
			must(0, saveGames(t.Context(), s, batch...))
		}
		expect(t, "the pages", pages(t, s, Listing{Player: north.ID, Limit: 5}), fmt.Sprint("new ", maxScanned+10, " |  | old"))
	})
}

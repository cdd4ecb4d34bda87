package store

import (
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

func newTournament(t *testing.T, s *Store, id, key string, maker protocol.Player) tournament.Report {
	r := tournament.Report{
		ID: id, Status: tournament.Running, Maker: maker.ID, CreatedAt: time.UnixMilli(1000).UTC(),
		Settings: tournament.Settings{Entrants: []string{"a", "b"}, Variant: small, Seed: new(int64(1<<62 + 1))},
	}
	must(0, s.CreateTournament(t.Context(), r, key))
	return r
}

func TestTournamentsAreSavedFoundAndListed(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, maker := t.Context(), newPerson(t, s, "North")
		a, b, c := newTournament(t, s, "a", "", maker), newTournament(t, s, "b", "k", maker), newTournament(t, s, "c", "", maker)
		expectError(t, "a key used twice", s.CreateTournament(ctx, tournament.Report{ID: "d", Maker: maker.ID}, "k"), errUnchanged)
		b.Status, b.Results = tournament.Finished, tournament.Results{Games: 2, LOS: new(0.1)}
		must(0, s.SaveTournament(ctx, b.ID, b.Status, b.Results))

		expect(t, "by id", must(s.Tournament(ctx, "a")), a)
		expect(t, "by key", must(s.TournamentByKey(ctx, maker.ID, "k")), b)
		expectError(t, "another's key", errorOf(s.TournamentByKey(ctx, "nobody", "k")), room.ErrNotFound)
		expect(t, "running", must(s.RunningTournaments(ctx)), []tournament.Report{a, c})
		page, next, err := s.ListTournaments(ctx, "", 2)
		expect(t, "the first page", must(page, err), []tournament.Report{c, b})
		page, next, err = s.ListTournaments(ctx, next, 2)
		expect(t, "the last page", must(page, err), []tournament.Report{a})
		expect(t, "after it", next, "")
		_, _, err = s.ListTournaments(ctx, "x", 2)
		expectError(t, "a made-up cursor", err, ErrBadCursor)
	})
}

func TestATournamentsSlotsArePlayedOnceAndRepeatsCounted(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, a, b := t.Context(), must(s.HouseBot(t.Context(), "a")), must(s.HouseBot(t.Context(), "b"))
		newTournament(t, s, "t", "", a)
		save := func(id string, slot int, status protocol.Status, reason protocol.Reason, x, o protocol.Player) error {
			g := seated(id, status, x, o)
			g.Slot, g.Reason = room.Slot{Tournament: "t", Number: slot}, reason
			return s.SaveGames(ctx, g)
		}
		expect(t, "repeats at first", must(s.RepeatedGames(ctx, "t")), 0)
		must(0, save("off", 1, protocol.Aborted, protocol.ReasonCancelled, a, b))
		must(0, save("live", 5, protocol.Play, "", a, b))
		must(0, save("copy", 2, protocol.Win, protocol.ReasonLine, a, b))
		must(0, save("first", 1, protocol.Win, protocol.ReasonLine, a, b))
		must(0, save("swapped", 3, protocol.Win, protocol.ReasonLine, b, a))
		must(0, save("forfeit", 4, protocol.Win, protocol.ReasonForfeit, a, b))
		expectError(t, "a slot played twice", save("twice", 1, protocol.Play, "", a, b), room.ErrConflict)

		expect(t, "repeats", must(s.RepeatedGames(ctx, "t")), 1)
		expect(t, "by slot", idsOf(must(s.GamesBySlot(ctx, "t", 0, 9))), "first copy swapped forfeit live")
		expect(t, "from a slot", idsOf(must(s.GamesBySlot(ctx, "t", 2, 2))), "copy swapped")
		expect(t, "listed", pages(t, s, Listing{Tournament: "t", Limit: 4}), "live forfeit swapped first | copy off")
		expect(t, "live", pages(t, s, Listing{Tournament: "t", Limit: 4, Live: true}), "live")
	})
}

package store

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

func newTournament(t *testing.T, s *Store, id, key string, maker protocol.Player) tournament.Report {
	r := tournament.Report{
		ID: id, Status: tournament.Running, Maker: maker.ID, CreatedAt: time.UnixMilli(1000).UTC(),
		Settings: tournament.Settings{Entrants: []string{"a", "b"}, Variant: small, Seed: new(int64(1<<62 + 1))},
	}
	must(0, s.CreateTournament(t.Context(), r, key, nil))
	return r
}

func TestTournamentsAreSavedFoundAndListed(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, maker := t.Context(), newPerson(t, s, "North")
		a, b, c := newTournament(t, s, "a", "", maker), newTournament(t, s, "b", "k", maker), newTournament(t, s, "c", "", maker)
		expectError(t, "a key used twice", s.CreateTournament(ctx, tournament.Report{ID: "d", Maker: maker.ID}, "k", nil), sqldb.ErrUnchanged)
		b.Status, b.Results = tournament.Finished, tournament.Results{Games: 2, LOS: new(0.1)}
		must(0, s.SaveTournament(ctx, b.ID, b.Status, b.Results))

		expect(t, "by id", must(s.Tournament(ctx, "a")), a)
		expect(t, "by key", must(s.TournamentByKey(ctx, maker.ID, "k")), b)
		expectError(t, "another's key", errorOf(s.TournamentByKey(ctx, "nobody", "k")), tournament.ErrNotFound)
		expect(t, "running", must(s.RunningTournaments(ctx)), []tournament.Ref{{ID: "a", Maker: maker.ID}, {ID: "c", Maker: maker.ID}})
		page, next, err := s.ListTournaments(ctx, "", 2)
		expect(t, "the first page", must(page, err), []tournament.Report{c, b})
		page, next, err = s.ListTournaments(ctx, next, 2)
		expect(t, "the last page", must(page, err), []tournament.Report{a})
		expect(t, "after it", next, "")
		_, _, err = s.ListTournaments(ctx, "x", 2)
		expectError(t, "a made-up cursor", err, ErrBadCursor)
	})
}

func TestATournamentsSlotsArePlayedOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, a, b := t.Context(), must(s.HouseBot(t.Context(), "a")), must(s.HouseBot(t.Context(), "b"))
		newTournament(t, s, "t", "", a)
		save := func(id string, slot int, status protocol.Status, reason protocol.Reason, x, o protocol.Player) error {
			g := seated(id, status, x, o)
			g.Slot, g.Reason = game.Slot{Tournament: "t", Number: slot}, reason
			return saveGames(ctx, s, g)
		}
		must(0, save("off", 1, protocol.Aborted, protocol.ReasonCancelled, a, b))
		must(0, save("live", 5, protocol.Play, "", a, b))
		must(0, save("copy", 2, protocol.Win, protocol.ReasonLine, a, b))
		must(0, save("first", 1, protocol.Win, protocol.ReasonLine, a, b))
		must(0, save("swapped", 3, protocol.Win, protocol.ReasonLine, b, a))
		must(0, save("forfeit", 4, protocol.Win, protocol.ReasonForfeit, a, b))
		expectError(t, "a slot played twice", save("twice", 1, protocol.Play, "", a, b), game.ErrConflict)

		expect(t, "by slot", idsOf(must(s.GamesBySlot(ctx, "t", 0, 9))), "first copy swapped forfeit live")
		expect(t, "from a slot", idsOf(must(s.GamesBySlot(ctx, "t", 2, 2))), "copy swapped")
		expect(t, "listed", pages(t, s, Listing{Tournament: "t", Limit: 4}), "live forfeit swapped first | copy off")
		expect(t, "live", pages(t, s, Listing{Tournament: "t", Limit: 4, Live: true}), "live")
	})
}

func TestAGameCalledOffDuringAReadIsNotGivenAsASlotsGame(t *testing.T) {
	t.Parallel()
	s, _ := run(t, newPath(t))
	bot := must(s.HouseBot(t.Context(), "a"))
	newTournament(t, s, "t", "", bot)
	g := seated("g", protocol.Play, bot, bot)
	g.Slot = game.Slot{Tournament: "t", Number: 1}
	must(0, saveGames(t.Context(), s, g))

	calledOff := make(chan struct{})
	hooked := withReadHook(t, s, func(queries int) {
		if queries == 1 {
			g.Seq, g.Status, g.Reason = 2, protocol.Aborted, protocol.ReasonCancelled
			must(0, saveGames(t.Context(), s, g))
			close(calledOff)
		}
	})
	for _, found := range must(hooked.GamesBySlot(t.Context(), "t", 1, 9)) {
		expect(t, "the status", found.Status, protocol.Play)
	}
	<-calledOff
}

func TestLargeReportsEndAPageEarlyAndSummariesDoNot(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, maker := t.Context(), newPerson(t, s, "North")
		summary := tournament.Results{Games: 1, Standings: []tournament.Standing{{LastForfeit: `,"crosstable":`}}}
		for i, entrants := range []int{2, 128, 56, 56, 56} { // over the bound, and then 100 KB each
			results := summary
			results.Crosstable = slices.Repeat([][]tournament.Score{make([]tournament.Score, entrants)}, entrants)
			must(0, s.SaveTournament(ctx, newTournament(t, s, fmt.Sprint(i), "", maker).ID, tournament.Stopped, results))
		}
		var listed string
		for from, more := "", true; more; more = from != "" {
			page, next, err := s.ListTournaments(ctx, from, 200)
			for _, report := range must(page, err) {
				listed += report.ID
			}
			from, listed = next, listed+"|"
		}
		expect(t, "the pages", listed, "43|2|1|0|")
		page, next, err := s.ListTournamentSummaries(ctx, "", 200)
		expect(t, "the summaries", fmt.Sprint(len(must(page, err)), next), "5")
		summary.Standings[0].EloNote = "no game to rate" // which is worked out, and not stored
		expect(t, "a summary", must(s.TournamentSummary(ctx, "1")).Results, summary)
	})
}

func TestADamagedTournamentCostsNoOther(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, maker := t.Context(), newPerson(t, s, "North")
		sound := newTournament(t, s, "sound", "", maker)
		newTournament(t, s, "damaged", "", maker)
		must(0, s.write(ctx, exec(`UPDATE tournaments SET results = '{' WHERE id = 'damaged'`)))

		expectError(t, "reading it", errorOf(s.Tournament(ctx, "damaged")), tournament.ErrDamaged)
		page, _, err := s.ListTournaments(ctx, "", 9)
		expect(t, "the list", must(page, err), []tournament.Report{sound})
		must(0, s.MarkTournamentStopped(ctx, "damaged"))
		expect(t, "running", must(s.RunningTournaments(ctx)), []tournament.Ref{{ID: "sound", Maker: maker.ID}})

		bot, _, err := s.CreatePlayer(ctx, "a", true)
		must(0, s.ImposeName(ctx, must(bot, err).ID, "c"))
		expect(t, "the entrants", must(s.Tournament(ctx, "sound")).Settings.Entrants, []string{"c", "b"})
		expect(t, "the revision", must(s.TournamentRevision(ctx, "sound")), TournamentRevision{maker.ID, 1})
	})
}

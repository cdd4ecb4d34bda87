package store

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

func newOpenTournament(t *testing.T, s *Store, id string, maker protocol.Player) {
	settings := must(tournament.Settings{Open: true, Name: maker.Name + "'s party"}.Completed())
	must(0, s.CreateTournament(t.Context(), tournament.NewReport(id, maker.ID, settings, time.Now()), "", nil))
}

func enter(t *testing.T, s *Store, id string, player protocol.Player) error {
	return s.ChangeEntry(t.Context(), id, player.ID, func(e tournament.Entry) (tournament.EntrantState, error) {
		return e.Join(tournament.Limits{Entrants: 5})
	})
}

func TestAnOpenTournamentKeepsNoNameOfADeletedPlayer(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, north, south := t.Context(), newPerson(t, s, "North"), newPerson(t, s, "South")
		newOpenTournament(t, s, "other", north)
		newOpenTournament(t, s, "t", north)
		must(0, enter(t, s, "t", north))
		must(0, enter(t, s, "t", south))
		report := must(s.Tournament(ctx, "t"))
		must(0, s.ChangeTournamentStatus(ctx, "t", tournament.Waiting, tournament.Finished, tournament.NewTable(report.Settings).Results()))
		expect(t, "tournaments of the maker", len(must(s.TournamentsOf(ctx, north.ID, 5))), 2)
		expect(t, "those of an entrant", must(s.TournamentsOf(ctx, south.ID, 5))[0].Settings.Name, "North's party")

		before := must(s.TournamentRevision(ctx, "t"))
		must(0, s.Delete(ctx, north.ID))
		report = must(s.Tournament(ctx, "t"))
		expect(t, "the entrants", report.Settings.Entrants, []string{"Deleted player", "South"})
		expect(t, "the revision has changed", must(s.TournamentRevision(ctx, "t")) != before, true)
		for _, row := range must(s.ids(ctx, `SELECT name || settings || results FROM tournaments`)) {
			expect(t, "a name is in "+row, strings.Contains(row, "North") || strings.Contains(row, "South"), false)
		}
	})
}

func TestTheWaitingTournamentOfAMakerWhoIsGoneIsCalledOff(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, north, south := t.Context(), newPerson(t, s, "North"), newPerson(t, s, "South")
		newOpenTournament(t, s, "a", north)
		newOpenTournament(t, s, "b", south)
		must(0, s.Ban(ctx, north.ID, true))
		must(0, s.Ban(ctx, south.ID, false))
		expect(t, "that of a banned maker", must(s.Tournament(ctx, "a")).Status, tournament.Stopped)
		expect(t, "another's", must(s.Tournament(ctx, "b")).Status, tournament.Waiting)
		must(0, s.Delete(ctx, south.ID))
		expect(t, "that of a deleted maker", must(s.Tournament(ctx, "b")).Status, tournament.Stopped)
	})
}

func TestNodesNeverOverfillATournament(t *testing.T) {
	a, b := twoNodes(t)
	newOpenTournament(t, a, "t", newPerson(t, a, "North"))
	var joining sync.WaitGroup
	for i := range 20 {
		person := newPerson(t, a, fmt.Sprint("P", i))
		joining.Go(func() { _ = enter(t, []*Store{a, b}[i%2], "t", person) })
	}
	joining.Wait()
	expect(t, "entrants", len(must(a.Roster(t.Context(), "t"))), 5)
}

func TestAStoppedTournamentsEntryKnowsWhetherItBegan(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		north := newPerson(t, s, "North")
		for id, began := range map[string]time.Time{"called off": {}, "stopped": time.Now()} {
			newOpenTournament(t, s, id, north)
			results := tournament.Results{Timing: tournament.Timing{StartedAt: began}}
			must(0, s.ChangeTournamentStatus(t.Context(), id, tournament.Waiting, tournament.Stopped, results))
			var entry tournament.Entry
			must(0, s.ChangeEntry(t.Context(), id, north.ID, func(e tournament.Entry) (tournament.EntrantState, error) {
				entry = e
				return tournament.Active, nil
			}))
			expect(t, id+" has begun", entry.Begun, !began.IsZero())
		}
		expect(t, "the entrant may be paired", must(s.MayBePaired(t.Context(), north.ID)), false)
	})
}

func TestAMakerFindsAnOldTournamentThatStillWaits(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		north := newPerson(t, s, "North")
		for _, id := range []string{"waits", "old", "new"} {
			newOpenTournament(t, s, id, north)
			if id != "waits" {
				must(0, s.ChangeTournamentStatus(t.Context(), id, tournament.Waiting, tournament.Finished, tournament.Results{}))
			}
		}
		var ids []string
		for _, report := range must(s.TournamentsOf(t.Context(), north.ID, 1)) {
			ids = append(ids, report.ID)
		}
		expect(t, "the maker's tournaments", ids, []string{"new", "waits"})
	})
}

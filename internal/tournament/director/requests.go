package director

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// Create makes a tournament, or returns the one that its maker made with the same key.
// It begins at once unless it is open. openings is the text of a book, or nil to draw them.
func (d *Director) Create(ctx context.Context, maker, key string, settings tournament.Settings, openings *string) (tournament.Report, error) {
	settings, book, err := settings.CompletedWithBook(openings)
	if err != nil {
		return tournament.Report{}, err
	}
	settings.Concurrency = cmp.Or(settings.Concurrency, d.defaultConcurrency(settings, maker))
	report := tournament.NewReport(uuid.NewString(), maker, settings, time.Now())
	return d.serialize(ctx, func() (tournament.Report, error) {
		if before, err := d.Store.TournamentByKey(ctx, maker, key); !errors.Is(err, tournament.ErrNotFound) {
			return before, err
		}
		if err := cmp.Or(d.admit(ctx, report), d.checkEntrants(ctx, settings)); err != nil {
			return report, err
		}
		if settings.Open {
			roster, err := d.rosterOfBots(ctx, settings.Entrants)
			if err != nil {
				return report, err
			}
			report = report.WithRoster(roster)
		}
		return report, d.Store.CreateTournament(ctx, report, key, book.Openings)
	})
}

// Start begins an open tournament that is waiting, and leaves any other as it is.
func (d *Director) Start(ctx context.Context, player, id string) (tournament.Report, error) {
	return d.serialize(ctx, func() (tournament.Report, error) {
		report, err := d.reportForMaker(ctx, player, id)
		if err != nil || report.Status != tournament.Waiting {
			return report, err
		}
		if entered := len(report.Settings.Entrants) - len(report.Settings.Withdrawn); entered < 2 {
			return report, protocol.NotAllowed.Errorf("A tournament needs two entrants to start, and this one has %d.", entered)
		}
		for _, banned := range report.Settings.Withdrawn { // they would only lose every game
			if err := d.Store.ChangeEntry(ctx, id, report.Settings.Roster[banned].Player.ID, tournament.Entry.Remove); err != nil {
				return report, err
			}
		}
		return d.changeStatus(ctx, report, tournament.Running)
	})
}

// Resume lets a stopped tournament go on, and leaves any other as it is. One that was
// stopped before its start waits again.
func (d *Director) Resume(ctx context.Context, player, id string) (tournament.Report, error) {
	return d.serialize(ctx, func() (tournament.Report, error) {
		report, err := d.reportForMaker(ctx, player, id)
		if err != nil || report.Status != tournament.Stopped {
			return report, err
		}
		d.awaitEnd(ctx, id) // the old run has saved its results, but may not have returned
		if !report.Begun() {
			return d.changeStatus(ctx, report, tournament.Waiting)
		}
		return d.changeStatus(ctx, report, tournament.Running)
	})
}

// Stop cancels the games in play, and returns the results without them.
func (d *Director) Stop(ctx context.Context, player, id string) (tournament.Report, error) {
	_, err := d.serialize(ctx, func() (tournament.Report, error) {
		report, err := d.reportForMaker(ctx, player, id)
		if err != nil || report.Status != tournament.Waiting {
			return report, err
		}
		return d.changeStatus(ctx, report, tournament.Stopped)
	})
	if err != nil {
		return tournament.Report{}, err
	}
	d.StopHere(id)
	d.awaitEnd(ctx, id)
	return d.stopOnAnyNode(ctx, id)
}

// changeStatus is for a tournament that is not running. It returns the report as it is
// then stored, since a request to another node may have come first.
func (d *Director) changeStatus(ctx context.Context, report tournament.Report, to tournament.Status) (tournament.Report, error) {
	from := report.Status
	report.Status = to
	if to == tournament.Running {
		report.Timing = report.Started(report.Settings, time.Now())
	}
	if to != tournament.Stopped {
		if err := d.admit(ctx, report); err != nil {
			return report, err
		}
	}
	if err := d.Store.ChangeTournamentStatus(ctx, report.ID, from, to, report.Results); err != nil {
		return report, err
	}
	return d.Report(context.WithoutCancel(ctx), report.ID) // an error would keep it from being launched
}

// Report returns a tournament as it was last saved.
func (d *Director) Report(ctx context.Context, id string) (tournament.Report, error) {
	d.recountIfStale(ctx, id)
	report, err := d.Store.Tournament(ctx, id)
	return report, tournament.ToRefusal(err)
}

func (d *Director) reportForMaker(ctx context.Context, player, id string) (tournament.Report, error) {
	report, err := d.Report(ctx, id)
	if err == nil && report.Maker != player {
		err = protocol.NotAllowed.Errorf("Only the maker of a tournament can start, stop or resume it, or add or withdraw another entrant.")
	}
	return report, err
}

package director

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/internal/tournament"
)

// recountStale gives the tournaments of earlier releases the statistics of this one. One
// that fails keeps its results, and is tried again at the next start.
func (d *Director) recountStale(ctx context.Context) {
	defer close(d.recounted)
	var stale []string
	d.retry(ctx, func() (err error) {
		stale, err = d.Store.StaleTournaments(ctx)
		return err
	})
	for _, id := range stale {
		err := d.recount(ctx, id)
		if err != nil && ctx.Err() == nil {
			d.Log.Warn("cannot count a stored tournament again", "tournament", id, "error", err)
		}
	}
}

// recountIfStale spares a reader the wait for a tournament's turn in recountStale, which logs any failure.
func (d *Director) recountIfStale(ctx context.Context, id string) {
	select {
	case <-d.recounted:
	default:
		if stale, _ := d.Store.StaleTournaments(ctx); slices.Contains(stale, id) {
			_ = d.recount(ctx, id)
		}
	}
}

func (d *Director) recount(ctx context.Context, id string) (err error) {
	defer func() {
		if value := recover(); value != nil { // damaged settings can make the schedule panic
			err = fmt.Errorf("panic: %v", value)
		}
	}()
	report, err := d.Store.Tournament(ctx, id)
	if err != nil || report.Status == tournament.Running { // its run counts it
		return err
	}
	table, err := d.tableOfStoredGames(ctx, report)
	switch {
	case err != nil && !errors.Is(err, tournament.ErrDamaged):
		return err
	case err != nil || table.Counted() < report.Games:
		return d.Store.ReplaceStaleResults(ctx, id, report.Refitted())
	default:
		return d.Store.ReplaceStaleResults(ctx, id, table.Results())
	}
}

// tableOfStoredGames counts a tournament's games, up to the end of the first stage that lacks one.
func (d *Director) tableOfStoredGames(ctx context.Context, report tournament.Report) (*tournament.Table, error) {
	table, stored := tournament.NewTable(report.Settings), storedGames{store: d.Store, tournament: report.ID}
	for slots := range table.Schedule() {
		complete := true
		for s := range slots {
			g, err := stored.take(ctx, s.Number)
			switch {
			case err != nil:
				return nil, err
			case hasResult(g):
				table.Count(playedSlot{s, g}.outcome())
			case stored.exhausted():
				return table, nil
			default:
				complete = false
			}
		}
		if !complete {
			break
		}
	}
	return table, nil
}

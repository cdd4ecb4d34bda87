package director

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/tournament"
)

// saveInterval is how far a report may lag behind the games. Each entrant makes the
// report longer, and adds saveIntervalPerEntrant.
const (
	saveInterval           = 200 * time.Millisecond
	saveIntervalPerEntrant = 10 * time.Millisecond
)

// saveProgress saves the results if a report would show something new.
func (r *run) saveProgress(ctx context.Context) {
	if r.table.Counted() > r.saved.Games || r.table.Round() > r.saved.Round || !slices.Equal(r.attendance.Load().absent, r.savedAbsent) {
		_ = r.saveResults(ctx, tournament.Running) // the next tick tries again, and the games are safe
	}
}

func (r *run) saveResults(ctx context.Context, status tournament.Status) error {
	stored, err := r.Store.TournamentSummary(ctx, r.id)
	if err != nil {
		return err
	}
	r.table.Settings = stored.Settings // an entrant may have been renamed or withdrawn
	results, absent := r.table.Results(), r.attendance.Load().absent
	for i, s := range results.Standings {
		results.Standings[i].Absent = status == tournament.Running && slices.Contains(absent, slices.Index(r.table.Entrants, s.Name))
	}
	results.DecidedOpenings = max(r.saved.DecidedOpenings, r.openings.Decided())
	if err := r.Store.SaveTournament(ctx, r.id, status, results); err != nil {
		return err
	}
	r.saved, r.savedAbsent = results, absent
	return nil
}

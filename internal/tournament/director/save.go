package director

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/tournament"
)

// saveInterval returns how far a report may lag behind the games. Each entrant makes the
// report longer, and most of all if it has a crosstable.
func saveInterval(s tournament.Settings) time.Duration {
	perEntrant := 10 * time.Millisecond
	if s.Format == tournament.Arena {
		perEntrant = 2 * time.Millisecond
	}
	return 200*time.Millisecond + perEntrant*time.Duration(len(s.Entrants))
}

// saveProgress saves the results if a report would show something new.
func (r *run) saveProgress(ctx context.Context) {
	caughtUp := r.table.Counted() >= r.saved.Games
	if caughtUp && r.unsaved || !slices.Equal(r.attendance.Load().absent, r.savedAbsent) {
		_ = r.saveResults(ctx, tournament.Running) // the next tick tries again, and the games are safe
		r.saveTicker.Reset(saveInterval(r.table.Settings))
	}
}

func (r *run) saveResults(ctx context.Context, status tournament.Status) error {
	if !r.table.Open {
		stored, err := r.Store.TournamentSummary(ctx, r.id)
		if err != nil {
			return err
		}
		r.table.Settings = stored.Settings // an entrant may have been renamed or withdrawn
	}
	results, absent, playing := r.table.Results(), r.attendance.Load().absent, r.entrantsInPlay()
	entrants := make(map[string]int, len(r.table.Entrants))
	for i, name := range r.table.Entrants {
		entrants[name] = i
	}
	for i := range results.Standings {
		s := &results.Standings[i]
		s.Absent = status == tournament.Running && slices.Contains(absent, entrants[s.Name])
		s.Playing = r.table.Open && playing[entrants[s.Name]]
	}
	results.DecidedOpenings, results.Timing = max(r.saved.DecidedOpenings, r.openings.Decided()), r.report.Timing
	if status == tournament.Stopped {
		results.Timing = results.Stopped(time.Now())
	}
	if err := r.Store.SaveTournament(ctx, r.id, status, results); err != nil {
		return err
	}
	r.saved, r.savedAbsent, r.unsaved = results, absent, false
	return nil
}

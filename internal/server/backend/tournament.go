package pages

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// sharedReport is a report that is read once for all the views of a tournament, and all its entrants.
type sharedReport struct{ tournament.Report }

// Size implements [share.Value].
func (r *sharedReport) Size() int {
	const standing, score, rating, match = 512, 24, 16, 96
	return len(r.Standings)*(standing+score*len(r.Crosstable)+rating*len(r.History)) + match*len(r.Matches)
}

// report returns a tournament as it is now. The caller must not hold a builder's slot.
func (s *server) report(ctx context.Context, id string) (*sharedReport, error) {
	revision, err := s.Revision(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.reports.Get(ctx, revision.Key(id), func() (*sharedReport, error) {
		return priority.Build(ctx, s.Builders, func() (*sharedReport, error) {
			report, err := s.Director.Report(ctx, id)
			return &sharedReport{report}, err
		})
	})
}

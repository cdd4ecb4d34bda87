package backend

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// SharedReport is a report that is read once for all the views of a tournament, and all its entrants.
type SharedReport struct{ tournament.Report }

// Size implements [share.Value].
func (r *SharedReport) Size() int {
	const standing, score, rating, match = 512, 24, 16, 96
	return len(r.Standings)*(standing+score*len(r.Crosstable)+rating*len(r.History)) + match*len(r.Matches)
}

// Report returns a tournament as it is now. The caller must not hold a builder's slot.
func (b *Backend) Report(ctx context.Context, id string) (*SharedReport, error) {
	revision, err := b.Revision(ctx, id)
	if err != nil {
		return nil, err
	}
	return b.reports.Get(ctx, revision.Key(id), func() (*SharedReport, error) {
		return priority.Build(ctx, b.Builders, func() (*SharedReport, error) {
			report, err := b.Director.Report(ctx, id)
			return &SharedReport{report}, err
		})
	})
}

// LeadingGames returns a tournament's games in play, with the names that its standings have.
// In an open one the leaders' come first. The caller should hold a builder's slot.
func (b *Backend) LeadingGames(ctx context.Context, report tournament.Report) (GameList, error) {
	places := make(map[string]int, len(report.Standings))
	for i, s := range report.Standings {
		places[s.Player] = i + 1
	}
	games, err := b.Store.LeadingGames(ctx, report.ID, places)
	list, labelled := GameList{Games: make([]*protocol.State, len(games))}, report.Settings.Labeller()
	for i, g := range games {
		list.Games[i] = b.Hub.State(labelled(g))
	}
	return list, err
}

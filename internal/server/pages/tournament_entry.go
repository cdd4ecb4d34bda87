package pages

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/webclient"
)

// entryPart returns the visitor's own part of an open tournament's page.
func (s *server) entryPart(ctx context.Context, site webclient.Site, id string) (webclient.Page, error) {
	report, err := s.Report(ctx, id)
	if err != nil {
		return nil, err
	}
	return ownPart{webclient.Tournament{
		Site: site, TournamentSummary: summaryOf(report.Report), Entry: entryOf(report.Report, identity.ID(site.Player)),
	}}, nil
}

// entryOf returns nil unless the player is an entrant.
func entryOf(report tournament.Report, player string) *webclient.Entry {
	seed := 1 + slices.IndexFunc(report.Settings.Roster, func(e tournament.Entrant) bool { return e.Player.ID == player })
	if seed == 0 {
		return nil
	}
	standing, ranked := report.StandingOf(player)
	standing.Removed = standing.Removed || !ranked // an arena's standings leave them out
	entry := &webclient.Entry{Standing: rowOf(report, standing), Situation: report.Situation(standing, time.Now()), Playing: standing.Playing}
	entry.Entrant = webclient.Entrant{Seed: seed, Name: report.Settings.Entrants[seed-1], Player: player}
	if report.Settings.Format == tournament.Knockout && report.Status != tournament.Finished {
		entry.Rank = 0
	}
	return entry
}

// pairingOf returns nil unless an open tournament seated the visitor in the game.
func (s *server) pairingOf(ctx context.Context, page webclient.Game) (*webclient.Pairing, error) {
	if !page.InTournament() || !page.Seated() {
		return nil, nil
	}
	entry, err := s.Store.EntryOf(ctx, page.State.Tournament, page.Player.ID)
	if errors.Is(err, tournament.ErrNotFound) || errors.Is(err, tournament.ErrDamaged) {
		return nil, nil
	}
	mayPause := page.IsPairing() && entry.Settings.Format == tournament.Arena && entry.State != tournament.Removed
	return &webclient.Pairing{MayPause: mayPause, Paused: entry.State == tournament.Paused}, err
}

// withPairingNotice has a page tell an entrant of their game. That takes a socket, which
// other visitors are spared.
func (s *server) withPairingNotice(build buildFunc) buildFunc {
	return func(r *http.Request, site webclient.Site) (_ webclient.Page, err error) {
		if site.Player != nil && !isPoll(r) {
			site.AwaitsPairing, err = s.Store.MayBePaired(r.Context(), site.Player.ID)
		}
		if err != nil {
			return nil, err
		}
		return build(r, site)
	}
}

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

const tournamentsOnAPage = 12

func (s *server) tournamentsPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	ctx, from := r.Context(), r.URL.Query().Get("next")
	live, err := s.views.liveParts.Get(ctx, share.Key{Name: "tournaments " + from}, func() (*livePart, error) {
		page := webclient.Tournaments{Site: withoutVisitor(site), Bots: s.houseNames(), Guests: s.guestNames(ctx), Later: from != ""}
		return withBuilder(ctx, &s.views.builders, func() (_ *livePart, err error) {
			page.Reports, page.Next, err = s.store.ListTournamentSummaries(ctx, from, tournamentsOnAPage)
			if err != nil {
				return nil, err
			}
			return renderLivePart(page, func(site webclient.Site) webclient.Page { return webclient.Tournaments{Site: site} })
		})
	})
	return pageFor(site, live, err)
}

func (s *server) tournamentPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	s.tournamentShown.Store(time.Now().UnixMilli())
	from, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("from"), "1"))
	if err != nil || from < 1 {
		return nil, protocol.BadRequest.Errorf(`"from" must be the number of a game, from 1.`)
	}
	ctx, id := r.Context(), r.PathValue("id")
	revision, err := s.tournamentRevision(ctx, id)
	if err != nil {
		return nil, err
	}
	page := webclient.Tournament{
		Site: withoutVisitor(site), Big: r.URL.Query().Has("big"), From: from, IsMaker: idOf(site.Player) == revision.Maker,
	}
	page.Snapshots = s.isInCrowd(r, page.Big)
	key := revision.key(fmt.Sprintf("tournament %q %t %d %t %t", id, page.Big, page.From, page.IsMaker, page.Snapshots))
	live, err := s.views.liveParts.Get(ctx, key, func() (*livePart, error) {
		return withBuilder(ctx, &s.views.builders, func() (*livePart, error) { return s.renderTournament(ctx, id, page) })
	})
	return pageFor(site, live, err)
}

// isInCrowd counts a request for a tournament's page, if it is a poll.
func (s *server) isInCrowd(r *http.Request, big bool) bool {
	meter := &s.views.pageCrowd
	if big {
		meter = &s.views.bigScreenCrowd
	}
	if r.Header.Get(livePartHeader) != "" {
		meter.countPoll()
	}
	return meter.crowded()
}

// renderTournament reads what a page shows of a tournament.
func (s *server) renderTournament(ctx context.Context, id string, page webclient.Tournament) (_ *livePart, err error) {
	page.Report, err = s.director.Report(ctx, id)
	if err == nil && !page.Big {
		page.Games, err = s.store.GamesBySlot(ctx, id, page.From, page.PageSize()+1)
	}
	if err != nil && !errors.Is(err, tournament.ErrDamaged) { // the sound games are still listed
		return nil, err
	}
	if page.Report.Status == tournament.Running {
		live, err := s.readGameList(ctx, store.Listing{Tournament: id, Live: true, Limit: page.WallSize()})
		if err != nil {
			return nil, err
		}
		page.Live = slices.DeleteFunc(live.Games, func(game *protocol.State) bool { return game.Status != protocol.Play })
	}
	settings, big := page.Report.Settings, page.Big
	return renderLivePart(page, func(site webclient.Site) webclient.Page {
		return webclient.Tournament{Site: site, Report: tournament.Report{ID: id, Settings: settings}, Big: big, FrameOnly: true}
	})
}

package director

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// playMatches is like playStage, for an open tournament: every match is played at once, a
// game at a time.
func (r *run) playMatches(ctx context.Context, slots iter.Seq[tournament.Slot], games *sync.WaitGroup) (complete bool) {
	wanted := r.table.Counted()
	var waiting []playedSlot
	for s := range slots {
		stored, read := r.takeStored(ctx, s)
		if !read {
			return false
		}
		wanted++
		r.count(playedSlot{s, stored})
		if !hasResult(stored) {
			waiting = append(waiting, playedSlot{s, stored})
		}
	}
	if len(waiting) == 0 {
		return true
	}
	// A restart needs the saved matches to know who sat out this round.
	saved := r.retry(ctx, func() error { return r.saveResults(ctx, tournament.Running) })
	for saved && r.readRoster(ctx) {
		busy := r.entrantsInPlay()
		waiting = slices.DeleteFunc(waiting, func(next playedSlot) (begun bool) {
			begun = !busy[next.slot.X] && (next.game.ID != "" || r.active(ctx))
			busy[next.slot.X], busy[next.slot.O] = true, true
			if begun {
				r.begin(ctx, next.slot, next.game, games)
			}
			return begun
		})
		playing := len(r.playing)
		if playing == 0 {
			return r.table.Counted() == wanted
		}
		r.awaitResults(ctx, func() bool { return len(r.playing) == playing })
	}
	return false
}

// readRoster learns who has joined, paused or been removed, which may happen through any
// node. It reports false if ctx ends first.
func (r *run) readRoster(ctx context.Context) bool {
	return ctx.Err() == nil && r.retry(ctx, func() error {
		roster, err := r.Store.Roster(ctx, r.id)
		if err == nil {
			r.table.SetRoster(roster)
			r.attendance.Store(&attendance{roster: roster, withdrawn: r.table.Withdrawn})
		}
		return err
	})
}

func (r *run) entrantsInPlay() map[int]bool {
	playing := make(map[int]bool, 2*len(r.playing))
	for s := range r.playing {
		playing[s.X], playing[s.O] = true, true
	}
	return playing
}

// pauseNoShow pauses the side that forfeited a game by not coming to it, or by declining it.
func (r *run) pauseNoShow(ctx context.Context, g game.Game) {
	walkover := g.Detail == game.DetailPaused || g.Detail == game.DetailWithdrawn
	if g.Reason != protocol.ReasonForfeit || g.Underway || walkover {
		return
	}
	r.retry(ctx, func() error {
		err := r.Store.ChangeEntry(ctx, r.id, g.Seats.Of(g.Winner.Other()).Player.ID, tournament.Entry.Leave)
		if _, refused := errors.AsType[*protocol.Error](err); refused { // the tournament has finished
			return nil
		}
		return err
	})
}

package director

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// pairingInterval is the longest that a free entrant waits for a free opponent. Pairing
// each at once would leave no choice of a near one.
const pairingInterval = 500 * time.Millisecond

// playArena pairs whoever is free until the time is up, and then waits for the games
// in play. It reports whether it got that far without being stopped.
func (r *run) playArena(ctx context.Context, games *sync.WaitGroup) (complete bool) {
	next, resumed := r.resumeArena(ctx, games)
	if !resumed {
		return false
	}
	pairing := time.NewTicker(pairingInterval)
	defer pairing.Stop()
	for r.readRoster(ctx) && r.active(ctx) && time.Now().Before(r.report.EndsAt) {
		for _, s := range r.table.PairFree(r.entrantsInPlay(), next) {
			r.begin(ctx, s, game.Game{}, games)
			next++
		}
		for waiting := true; waiting; {
			waiting = r.handleEvent(ctx, pairing.C)
		}
	}
	r.awaitResults(ctx, r.anyPlaying)
	return r.active(ctx)
}

// resumeArena counts the stored games, goes on with those in play, and returns the first
// slot after them. It reports false if ctx ends first.
func (r *run) resumeArena(ctx context.Context, games *sync.WaitGroup) (next int, resumed bool) {
	next, resumed = 1, r.readRoster(ctx)
	for more := true; more && resumed; {
		var page []game.Game
		resumed = r.retry(ctx, func() (err error) {
			page, err = r.Store.GamesBySlot(ctx, r.id, next, resumePage)
			return err
		})
		for _, g := range page {
			r.count(playedSlot{game: g})
			if !hasResult(g) {
				r.begin(ctx, r.slotOf(g), g, games)
			}
			next = g.Slot.Number + 1
		}
		more = len(page) == resumePage
	}
	return next, resumed
}

// slotOf returns the slot of an arena's game, by who plays in it.
func (r *run) slotOf(g game.Game) tournament.Slot {
	entrantIn := func(seat game.Seat) int {
		return slices.IndexFunc(r.table.Roster, func(e tournament.Entrant) bool { return e.Player.ID == seat.Player.ID })
	}
	return tournament.Slot{Number: g.Slot.Number, Round: g.Slot.Round, X: entrantIn(g.Seats.X), O: entrantIn(g.Seats.O)}
}

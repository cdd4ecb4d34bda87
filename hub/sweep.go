package hub

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/room"
)

const (
	// sweepInterval bounds how long an expired game that nobody opens stays listed.
	sweepInterval = time.Minute

	// wakingAtOnce keeps the store busy, and a long backlog from filling memory.
	wakingAtOnce = 16
)

// Recover has the hub wake the games that are due and repeat its challenges now, in
// case any were missed. It does not wait.
func (h *Hub) Recover() {
	h.sweepNow.Notify()
}

// sweep wakes the games that need a room although nobody has asked for them:
// those that have expired, and after a restart those with a timer or a bot.
func (h *Hub) sweep(ctx context.Context) {
	for retry := time.Second; ; {
		next := sweepInterval
		err := h.wakeDueGames(ctx)
		if err == nil {
			retry = time.Second
		} else if ctx.Err() == nil {
			h.config.Log.Warn("cannot wake the games that are due", "error", err)
			next, retry = retry, min(2*retry, sweepInterval)
		}
		h.roster.forgetAbsent()
		select {
		case <-ctx.Done():
			return
		case <-time.After(next):
		case <-h.sweepNow:
			for _, bot := range h.LocalBots() {
				_ = h.repeatChallenges(ctx, bot.ID, h.SessionsOf(bot.ID)...) // a store that fails causes another Recover
			}
		}
	}
}

func (h *Hub) wakeDueGames(ctx context.Context) error {
	due, err := h.config.Store.DueGames(ctx, time.Now())
	var waking errgroup.Group
	waking.SetLimit(wakingAtOnce)
	for _, id := range due {
		if h.rooms.lookUp(id) == nil {
			waking.Go(func() error { return ask(h.rooms, id, room.Wake{}) })
		}
	}
	return cmp.Or(err, waking.Wait())
}

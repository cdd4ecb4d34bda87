package room

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// retryInterval is how long a room leaves a store that has failed.
const retryInterval = time.Second

func (r *room) load(ctx context.Context) *protocol.Error {
	var err error
	r.game, err = r.config.Store.LoadGame(ctx, r.inbox.game)
	if errors.Is(err, game.ErrNotFound) {
		return game.NotFound()
	}
	if err != nil {
		return r.storeFailed(ctx, err)
	}
	r.audience.noteAbsences(&r.game, r.game.ChangedAt) // see lingerUntil
	r.config.Loaded(ctx, r.inbox, r.game)
	return nil
}

// commit saves changes and then announces them. Nobody hears of one otherwise.
func (r *room) commit(ctx context.Context, changes []game.Change) *protocol.Error {
	if len(changes) == 0 {
		return nil
	}
	return r.afterSave(ctx, changes, r.config.Store.SaveGames(ctx, changes...))
}

// afterSave announces changes, unless their save has failed.
func (r *room) afterSave(ctx context.Context, changes []game.Change, err error) *protocol.Error {
	if err != nil {
		return r.storeFailed(ctx, err)
	}
	turnBegan := r.game.TurnBegan
	r.publish(&changes[0])
	if r.game.Budgets != nil && !r.game.TurnBegan.Equal(turnBegan) {
		r.turnShown = time.Now()
	}
	return nil
}

func (r *room) publish(change *game.Change) {
	if change.Kind != game.Moved {
		r.announce(&change.Game)
		return
	}
	r.game = change.Game // apart, since a tuple would copy it through the stack
	r.state = nil
	r.audience.broadcast(r.update(encode(r.game.LastTurn(r.moment(r.game.ChangedAt)))))
}

// catchUp reloads the game if need be, and then applies a deadline that has passed.
func (r *room) catchUp(ctx context.Context, now time.Time) *protocol.Error {
	r.endOutage(r.config.Pauses.LastEnded(now))
	if r.needsReload {
		if refusal := r.reload(ctx); refusal != nil {
			return refusal
		}
	}
	return r.commit(ctx, game.ApplyDeadline(&r.game, r.moment(now)))
}

func (r *room) reload(ctx context.Context) *protocol.Error {
	stored, err := r.config.Store.LoadGame(ctx, r.inbox.game)
	if errors.Is(err, game.ErrNotFound) { // it has been pruned, so set no alarm to try again
		r.retryAt = time.Time{}
		return game.NotFound()
	}
	if err != nil {
		return r.storeFailed(ctx, err)
	}
	r.needsReload = false
	r.audience.presenceChanged = true // the outage has put off any claim
	// A running clock has been set back, since an outage is charged to nobody.
	if stored.Seq != r.game.Seq || stored.Seats != r.game.Seats || stored.ClockRuns() {
		r.announce(&stored)
	}
	// For a game with a timer, the outage lasts until a move could be saved.
	if stored.NeedsRoom() {
		if err := r.config.Store.Ready(ctx); err != nil {
			return r.storeFailed(ctx, err)
		}
	}
	return nil
}

func (r *room) storeFailed(ctx context.Context, err error) *protocol.Error {
	now := time.Now().Unix()
	warnedAt := r.config.lastWarning.Swap(now)
	if ctx.Err() == nil && warnedAt != now {
		r.config.Log.Warn("the store failed a room", "game", game.ShortID(r.inbox.game), "error", err)
	}
	if errors.Is(err, game.ErrConflict) { // the game may have another owner, which a new room finds out
		r.stop()
	}
	return r.beginOutage()
}

func (r *room) beginOutage() *protocol.Error {
	r.needsReload, r.resumed = true, time.Now()
	r.retryAt = r.resumed.Add(retryInterval)
	return game.Unavailable()
}

package room

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

const (
	// retryInterval is how long a room leaves a store that has failed.
	retryInterval = time.Second

	// resendInterval is how long a client does. A game changes nodes in about this time.
	resendInterval = 300 * time.Millisecond
)

// Unavailable returns the refusal for a command that the store has failed.
func Unavailable() *protocol.Error {
	return &protocol.Error{
		Code:    protocol.Unavailable,
		Message: "The server cannot reach its database, or its other nodes, just now. Nothing is lost: try again in a moment.",
		RetryMs: int(resendInterval.Milliseconds()),
	}
}

// NoSuchGame returns the refusal for an id that names no game.
func NoSuchGame() *protocol.Error {
	return protocol.NotFound.Errorf("There is no such game. Check that the link or id is complete.")
}

func (r *Room) open(ctx context.Context) *protocol.Error {
	var err error
	switch r.game, err = r.config.Store.LoadGame(ctx, r.id); {
	case errors.Is(err, ErrNotFound):
		return NoSuchGame()
	case err != nil:
		return r.failed(ctx, err)
	}
	r.audience.noteAbsences(&r.game, r.game.ChangedAt) // see lingerUntil
	r.config.Loaded(ctx, r, r.game)
	return nil
}

// commit saves a change and then announces it. Nobody hears of it otherwise.
func (r *Room) commit(ctx context.Context, change outcome) *protocol.Error {
	if len(change.save) == 0 {
		return nil
	}
	if err := r.config.Store.SaveGames(ctx, change.save...); err != nil {
		return r.failed(ctx, err)
	}
	r.publish(change)
	return nil
}

func (r *Room) publish(change outcome) {
	if change.turn == nil {
		r.announce(&change.save[0])
		return
	}
	r.game, r.state = change.save[0], nil
	r.audience.broadcast(r.update(encode(change.turn)))
}

// catchUp settles any doubt by reading the store, and then applies a deadline
// that has passed.
func (r *Room) catchUp(ctx context.Context, now time.Time) *protocol.Error {
	r.resumeAt(r.config.Resumed(now))
	if r.doubtful {
		if refusal := r.reload(ctx); refusal != nil {
			return refusal
		}
	}
	return r.commit(ctx, lapse(&r.game, r.moment(now)))
}

func (r *Room) reload(ctx context.Context) *protocol.Error {
	stored, err := r.config.Store.LoadGame(ctx, r.id)
	if errors.Is(err, ErrNotFound) { // it has been pruned: stay in doubt, with no alarm
		r.retryAt = time.Time{}
		return NoSuchGame()
	}
	if err != nil {
		return r.failed(ctx, err)
	}
	r.doubtful = false
	// A running clock has been set back, since an outage is charged to nobody.
	if stored.Seq != r.game.Seq || stored.Seats != r.game.Seats || stored.clockRuns() {
		r.announce(&stored)
	}
	// For a game with a timer, the outage lasts until a move could be saved.
	if stored.busy() {
		if err := r.config.Store.Ready(ctx); err != nil {
			return r.failed(ctx, err)
		}
	}
	return nil
}

func (r *Room) failed(ctx context.Context, err error) *protocol.Error {
	if now := time.Now().Unix(); ctx.Err() == nil && r.config.lastWarning.Swap(now) != now {
		r.config.Log.Warn("the store failed a room", "game", ShortID(r.id), "error", err)
	}
	if r.giveUp != nil && errors.Is(err, ErrConflict) {
		r.giveUp()
	}
	return r.doubt()
}

func (r *Room) doubt() *protocol.Error {
	r.doubtful, r.resumed = true, time.Now()
	r.retryAt = r.resumed.Add(retryInterval)
	return Unavailable()
}

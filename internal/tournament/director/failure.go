package director

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/tictactoe/tictactoe/internal/tournament"
)

// failure is why a run cannot go on: a panic, or damage that no retry would fix.
type failure struct{ error }

// supervise directs the tournament. If that fails, it cancels the games in play
// and stores the tournament as stopped, so that only its maker starts it again.
func (r *run) supervise(ctx context.Context) {
	directing, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	r.fail = fail
	func() {
		defer r.recoverPanic()
		r.direct(directing)
	}()
	cause, failed := errors.AsType[failure](context.Cause(directing))
	if !failed {
		return
	}
	r.Log.Error("a tournament has failed, and is stopped", "tournament", r.id, "error", cause.error)
	r.Director.retry(ctx, func() error {
		games, err := r.Store.GamesInPlay(ctx, r.id)
		if err != nil {
			return err
		}
		for _, game := range games {
			if err := r.Hub.Cancel(game); err != nil { // not tried again, since it may be the damaged one
				r.Log.Warn("cannot cancel a game of a failed tournament", "tournament", r.id, "error", err)
			}
		}
		return r.Store.MarkTournamentStopped(ctx, r.id)
	})
}

// recoverPanic must be deferred by each goroutine of a run.
func (r *run) recoverPanic() {
	if value := recover(); value != nil {
		r.fail(failure{fmt.Errorf("panic: %v\n%s", value, debug.Stack())})
	}
}

// retry is like [Director.retry], but fails the run on damage.
func (r *run) retry(ctx context.Context, try func() error) bool {
	return r.Director.retry(ctx, func() error {
		err := try()
		if errors.Is(err, tournament.ErrDamaged) {
			r.fail(failure{err})
		}
		return err
	})
}

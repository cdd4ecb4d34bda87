package room

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// maxFollowersForLoan bounds the deliveries that the store's writer makes for one move.
const maxFollowersForLoan = 8

// loan is the store's use of a room, to announce a move as soon as that is saved. The room's
// goroutine then runs once for a move, and not twice. Until reclaim returns, that goroutine
// must use nothing of the room's but its inbox.
type loan struct {
	ended  sync.WaitGroup
	failed *pendingMove // left for the room's goroutine, since logging can wait
}

// lend starts to save a move. The store's writer answers it and sets the next alarm, or
// interrupts the inbox if there is more to do.
func (r *room) lend(ctx context.Context, m *pendingMove) {
	r.loan.ended.Add(1)
	r.config.Store.StartSaving(ctx, m.changes, func(err error) {
		defer r.loan.ended.Done()
		if m.err = err; err != nil {
			r.loan.failed = m
			r.inbox.Interrupt()
			return
		}
		m.reply(r.recovering(func() *protocol.Error { return r.afterMove(ctx, m) }))
		now := time.Now()
		due := r.setAlarm(now)
		if due || r.idle(now) {
			r.inbox.Interrupt()
		}
	})
}

// reclaim waits for any loan to end, and answers its move if the save failed.
func (r *room) reclaim(ctx context.Context) {
	r.loan.ended.Wait()
	if m := r.loan.failed; m != nil {
		r.loan.failed = nil
		m.reply(r.storeFailed(ctx, m.err))
	}
}

package store

import (
	"context"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/wait"
)

// write is one caller's part of a commit. If apply fails with sqldb.ErrUnchanged it must
// have changed nothing, and the rest of its group goes on.
type write struct {
	ctx   context.Context
	apply func(*sqldb.Tx) error
	err   error // of apply

	cancel context.CancelFunc  // of ctx
	then   func(verdict error) // may run under the queue's lock
}

func (w *write) finish(verdict error) {
	w.cancel()
	w.then(verdict)
}

// writeQueue is the writes that wait for the next commit. It is not a channel,
// since adding to it must never wait.
type writeQueue struct {
	ready wait.Signal // there may be a write

	mu      sync.Mutex
	waiting []*write
	closed  bool
}

// add sees to it that the write is finished.
func (q *writeQueue) add(w *write) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		w.finish(errStopped)
		return
	}
	q.waiting = append(q.waiting, w)
	if len(q.waiting) == 1 {
		q.ready.Notify()
	}
}

// take appends the oldest writes to group, up to maxGroup. It fails those whose context has ended.
func (q *writeQueue) take(group []*write) []*write {
	q.mu.Lock()
	defer q.mu.Unlock()
	count := min(len(q.waiting), maxGroup)
	for _, w := range q.waiting[:count] {
		if err := w.ctx.Err(); err != nil {
			w.finish(err)
		} else {
			group = append(group, w)
		}
	}
	q.waiting = slices.Delete(q.waiting, 0, count)
	if len(q.waiting) > 0 {
		q.ready.Notify()
	}
	return group
}

// close fails the writes that wait, and all later ones.
func (q *writeQueue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, w := range q.waiting {
		w.finish(errStopped)
	}
	q.waiting, q.closed = nil, true
}

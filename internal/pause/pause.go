// Package pause notices when this process has not been running: after SIGSTOP or
// Ctrl-Z, or while its machine slept. That time must be charged to nobody.
package pause

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	// tick is how often the clock is read.
	tick = 200 * time.Millisecond

	// shortest is the least gap between two readings that counts as a pause.
	shortest = time.Second
)

// Detector knows when the last pause ended. The zero Detector is ready to use, and
// notices pauses while Run is running.
type Detector struct {
	mu          sync.Mutex
	seen, ended time.Time
}

// Run reads the clock until ctx ends, and calls resumed after each pause.
func (d *Detector) Run(ctx context.Context, resumed func()) {
	d.setSeen(time.Now())
	defer d.setSeen(time.Time{})
	known := d.LastEnded(time.Now())
	for wait.Sleep(ctx, tick) {
		ended := d.LastEnded(time.Now())
		if ended != known {
			known = ended
			resumed()
		}
	}
}

func (d *Detector) setSeen(at time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.seen = at
}

// LastEnded returns when the last pause ended, or the zero time. It takes now as
// a reading, since after a pause its caller may run before Run does.
func (d *Detector) LastEnded(now time.Time) time.Time {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.seen.IsZero() || now.Before(d.seen) {
		return d.ended
	}
	// The monotonic clock stops while a machine sleeps, and the wall clock does not.
	if max(now.Sub(d.seen), now.Round(0).Sub(d.seen)) >= shortest {
		d.ended = now
	}
	d.seen = now
	return d.ended
}

// WithTimeout is like [context.WithTimeout], but counts only the time in which
// this process runs. The context has no deadline, and ends with the cause
// [context.DeadlineExceeded].
func WithTimeout(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() {
		for limit > 0 {
			began := time.Now()
			slept := wait.Sleep(ctx, min(limit, tick))
			if !slept {
				return
			}
			if took := time.Since(began); took < shortest {
				limit -= took
			}
		}
		cancel(context.DeadlineExceeded)
	}()
	return ctx, func() { cancel(nil) }
}

// Package wait has the two ways of waiting that many packages share.
package wait

import (
	"context"
	"time"
)

// Sleep reports whether it slept for all of d before ctx ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Signal wakes one waiter, now or when it next looks. Several notifications before
// then count as one.
type Signal chan struct{}

// NewSignal returns a signal that has not been notified.
func NewSignal() Signal {
	return make(Signal, 1)
}

// Notify never waits.
func (s Signal) Notify() {
	select {
	case s <- struct{}{}:
	default:
	}
}

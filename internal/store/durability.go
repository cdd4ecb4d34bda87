package store

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// trustLife is short of postgresPatience, after which a commit is cancelled.
const trustLife = 3 * time.Second

var errUnconfirmed = errors.New("PostgreSQL has not confirmed that its latest commits are durable")

// durability knows whether all that can be read is durable.
//
// PostgreSQL hides a commit until its synchronous standby has it. But if that wait
// is cancelled, or the primary restarts, the rows appear although a failover would
// lose them. A later commit that succeeds covers them, since the log is sent in
// order. So after a failed commit, reads wait for one that succeeds.
type durability struct {
	warnings atomic.Int64 // a cancelled wait is reported as a success with a warning

	mu          sync.Mutex
	doubtedAt   time.Time
	confirmedAt time.Time // when the last commit began that wrote to the log and succeeded
}

func (d *durability) doubt() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.doubtedAt = time.Now()
}

// watch runs a commit. logged says that it is sure to write to the log.
func (d *durability) watch(logged bool, commit func() error) error {
	began, warnings := time.Now(), d.warnings.Load()
	defer time.AfterFunc(trustLife, d.doubt).Stop()
	err := commit()
	if err == nil && d.warnings.Load() != warnings {
		err = errUnconfirmed
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil {
		d.doubtedAt = time.Now()
	} else if logged && began.After(d.confirmedAt) {
		d.confirmedAt = began
	}
	return err
}

// durable reports whether what has just been read may be shown. A node does not
// hear of other nodes' failures, so it also needs a recent success of its own.
func (s *Store) durable() bool {
	if !s.postgres {
		return true
	}
	d := &s.durability
	d.mu.Lock()
	defer d.mu.Unlock()
	return !d.confirmedAt.Before(d.doubtedAt) && (s.node == "" || time.Since(d.confirmedAt) < trustLife)
}

// awaitDurable must follow each read.
func (s *Store) awaitDurable(ctx context.Context) error {
	for !s.durable() {
		if err := s.probeOnce(ctx); err != nil {
			return err
		}
	}
	return nil
}

// commitDurably ends a transaction, and with it any doubt.
func (s *Store) commitDurably(t *transaction) error {
	if !s.postgres {
		return t.tx.Commit()
	}
	logged := !s.durable()
	if logged {
		if err := s.probe(t); err != nil {
			return err
		}
	}
	return s.durability.watch(logged, t.tx.Commit)
}

package postgres

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// confirmationLifetime is less than timeout, after which a commit is cancelled.
const confirmationLifetime = 3 * time.Second

var errUnconfirmed = errors.New("PostgreSQL has not confirmed that its latest commits are durable")

// durability knows whether all that can be read is durable.
//
// PostgreSQL hides a commit until its synchronous standby has it. But if that wait
// is cancelled, or the primary restarts, the rows appear although a failover would
// lose them. A later commit that succeeds covers them, since the log is sent in
// order. So after a failed commit, reads wait for one that succeeds.
type durability struct {
	maxAge   time.Duration // of a confirmation
	warnings atomic.Int64  // a cancelled wait is reported as a success with a warning

	mu            sync.Mutex
	unconfirmedAt time.Time
	confirmedAt   time.Time // when the last commit began that wrote to the log and succeeded
}

func (d *durability) markUnconfirmed() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.unconfirmedAt = time.Now()
}

// watch runs a commit. logged says that it is sure to write to the log.
func (d *durability) watch(logged bool, commit func() error) error {
	began, warnings := time.Now(), d.warnings.Load()
	defer time.AfterFunc(confirmationLifetime, d.markUnconfirmed).Stop()
	err := commit()
	if err == nil && d.warnings.Load() != warnings {
		err = errUnconfirmed
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil {
		d.unconfirmedAt = time.Now()
	} else if logged && began.After(d.confirmedAt) {
		d.confirmedAt = began
	}
	return err
}

func (d *durability) confirmed() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return !d.confirmedAt.Before(d.unconfirmedAt) && time.Since(d.confirmedAt) <= d.maxAge
}

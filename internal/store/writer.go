package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
)

const (
	maxGroup = 1024

	// A commit speaks for the database's health for this long.
	healthLife = time.Second

	// A probe needs more space than any one change, so that a nearly full disk
	// does not pass.
	probeBytes = 64 << 10
)

var errStopped = errors.New("the store has stopped")

// write is one caller's part of a commit. If it fails with errUnchanged it must
// have changed nothing, and the rest of its group goes on.
type write struct {
	apply func(*transaction) error
	done  chan error
}

type commitResult struct {
	at  time.Time
	err error
}

// Run reads, and commits writes, until ctx ends. It finishes the group that it has begun.
func (s *Store) Run(ctx context.Context) {
	defer close(s.stopped)
	var readers sync.WaitGroup
	defer readers.Wait()
	for range s.readers.db.Stats().MaxOpenConnections {
		readers.Go(func() { s.read(ctx) })
	}
	rest := time.NewTicker(restPeriod)
	defer rest.Stop()
	var group []write
	for {
		select {
		case <-ctx.Done():
			s.tidy(context.WithoutCancel(ctx))
			return
		case first := <-s.writes:
			group = s.gather(append(group[:0], first))
			s.commit(context.WithoutCancel(ctx), group)
			clear(group)
		case <-rest.C:
			s.releaseJournal(context.WithoutCancel(ctx))
		}
	}
}

// releaseJournal frees the memory of games that were left in play, which a quiet
// server's ring would take days to lap. If it fails, the next tick tries again.
func (s *Store) releaseJournal(ctx context.Context) {
	if !s.journal.resting() {
		return
	}
	if _, err := s.transact(ctx, []write{{apply: s.journal.catchUpAll}}); err == nil {
		s.journal.release()
	}
}

// tidy leaves every game whole in its row, for other programs that read the file.
// If it fails, the next start does the same.
func (s *Store) tidy(ctx context.Context) {
	if s.journal != nil {
		_, _ = s.transact(ctx, []write{{apply: foldJournal}})
	}
}

// gather adds the writes that are waiting. It has no timer: they pile up during
// the commit before.
func (s *Store) gather(group []write) []write {
	runtime.Gosched() // on one core, nobody else has had the chance to queue yet
	for len(group) < maxGroup {
		select {
		case next := <-s.writes:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

func (s *Store) commit(ctx context.Context, group []write) {
	began := time.Now()
	verdicts, err := s.transact(ctx, group)
	s.lastCommit.Store(&commitResult{time.Now(), err})
	if s.Committed != nil {
		s.Committed(len(group), time.Since(began), err)
	}
	for i, w := range group {
		if err != nil {
			w.done <- fmt.Errorf("write the database: %w", err)
		} else {
			w.done <- verdicts[i]
		}
	}
}

func (s *Store) transact(ctx context.Context, group []write) (verdicts []error, err error) {
	if err := s.checkInPlace(); err != nil {
		return nil, err
	}
	ctx, cancel := s.patiently(ctx)
	defer cancel()
	verdicts = make([]error, len(group))
	return verdicts, s.inTransaction(ctx, func(tx *transaction) error {
		for i, w := range group {
			if verdicts[i] = w.apply(tx); verdicts[i] != nil && !errors.Is(verdicts[i], errUnchanged) {
				return verdicts[i]
			}
		}
		return nil
	})
}

// submit returns once apply has been committed. ctx counts only until the writer
// has taken it, since after that it may be committed regardless.
func (s *Store) submit(ctx context.Context, apply func(*transaction) error) error {
	ctx, cancel := s.patiently(ctx)
	defer cancel()
	w := write{apply, make(chan error, 1)}
	select {
	case s.writes <- w:
		return <-w.done
	case <-s.stopped:
		return errStopped
	case <-ctx.Done():
		return ctx.Err()
	}
}

type statement struct {
	query string
	args  []any
}

func exec(query string, args ...any) statement {
	return statement{query, args}
}

// write commits all the statements, or none if one of them changes no row.
func (s *Store) write(ctx context.Context, statements ...statement) error {
	return s.submit(ctx, func(tx *transaction) error {
		return tx.together(len(statements), func(i int) error { return tx.change(statements[i].query, statements[i].args...) })
	})
}

// Ready returns nil if the store can save. It goes by the last commit if that
// is recent, and otherwise makes one for all who are asking.
func (s *Store) Ready(ctx context.Context) error {
	if last := s.lastCommit.Load(); last != nil && time.Since(last.at) < healthLife && (last.err != nil || s.durable()) {
		return last.err
	}
	return s.probeOnce(ctx)
}

// probeOnce makes one commit for all who are asking.
func (s *Store) probeOnce(ctx context.Context) error {
	probed := s.probing.DoChan("", func() (any, error) {
		return nil, s.submit(context.WithoutCancel(ctx), s.probe)
	})
	select {
	case result := <-probed:
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Store) probe(tx *transaction) error {
	if s.postgres { // the lock is logged, so the commit waits for a standby; nodes can share it
		return tx.run(`SELECT FROM server FOR KEY SHARE`)
	}
	probe := make([]byte, probeBytes)
	rand.Read(probe) // SQLite skips a write that changes nothing
	return tx.run(`UPDATE server SET probe = $1`, probe)
}

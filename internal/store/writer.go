package store

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

const (
	maxGroup = 1024

	// recentCommit is how long Ready goes by the last commit.
	recentCommit = time.Second
)

var errStopped = errors.New("the store has stopped")

type commitResult struct {
	at  time.Time
	err error
}

// runWriter has no timer for a group: writes pile up during the commit before.
func (s *Store) runWriter(ctx context.Context) {
	defer s.writes.close()
	maintenance := time.NewTicker(time.Second)
	defer maintenance.Stop()
	uncancelled := context.WithoutCancel(ctx)
	var group []*write
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.writes.ready:
			runtime.Gosched() // on one core, nobody else has had the chance to queue yet
			if group = s.writes.take(group[:0]); len(group) > 0 {
				s.commit(uncancelled, group)
				clear(group)
			}
		case <-maintenance.C:
			s.db.Backend.Maintain(uncancelled)
		}
	}
}

func (s *Store) commit(ctx context.Context, group []*write) {
	ctx, cancel := s.db.Backend.WithTimeout(ctx)
	defer cancel()
	began := time.Now()
	err := s.db.Backend.Transact(ctx, func(tx *sqldb.Tx) error {
		for _, w := range group {
			w.err = w.apply(tx)
			if w.err != nil && !errors.Is(w.err, sqldb.ErrUnchanged) {
				return w.err
			}
		}
		return nil
	})
	ended := time.Now()
	s.lastCommit.Store(&commitResult{ended, err})
	if s.Committed != nil {
		s.Committed(len(group), ended.Sub(began), err)
	}
	for _, w := range group {
		if err != nil {
			w.finish(fmt.Errorf("write the database: %w", err))
		} else {
			w.finish(w.err)
		}
	}
}

// start queues apply, and calls then once it has been committed or has failed. ctx counts
// only when the writer takes it, since after that it may be committed regardless.
func (s *Store) start(ctx context.Context, apply func(*sqldb.Tx) error, then func(error)) {
	ctx, cancel := s.db.Backend.WithTimeout(ctx)
	s.writes.add(&write{ctx: ctx, cancel: cancel, apply: apply, then: then})
}

// submit is like start, but waits.
func (s *Store) submit(ctx context.Context, apply func(*sqldb.Tx) error) error {
	verdict := make(chan error, 1)
	s.start(ctx, apply, func(err error) { verdict <- err })
	return <-verdict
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
	return s.submit(ctx, func(tx *sqldb.Tx) error {
		return tx.AllOrNone(len(statements), func(i int) error { return tx.Change(statements[i].query, statements[i].args...) })
	})
}

// Ready returns nil if the store can save. It goes by the last commit if that
// is recent, and otherwise makes one for all who are asking.
func (s *Store) Ready(ctx context.Context) error {
	if last := s.lastCommit.Load(); last != nil && time.Since(last.at) < recentCommit && (last.err != nil || s.db.Backend.Durable()) {
		return last.err
	}
	return s.probe(ctx)
}

// probe makes one commit for all who are asking.
func (s *Store) probe(ctx context.Context) error {
	probed := s.probing.DoChan("", func() (any, error) {
		return nil, s.submit(context.WithoutCancel(ctx), s.db.Backend.Probe)
	})
	select {
	case result := <-probed:
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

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

// write is one caller's part of a commit. If it fails with sqldb.ErrUnchanged it must
// have changed nothing, and the rest of its group goes on.
type write struct {
	apply func(*sqldb.Tx) error
	done  chan error
}

type commitResult struct {
	at  time.Time
	err error
}

func (s *Store) runWriter(ctx context.Context) {
	maintenance := time.NewTicker(time.Second)
	defer maintenance.Stop()
	var group []write
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-s.writes:
			group = s.gather(append(group[:0], first))
			s.commit(context.WithoutCancel(ctx), group)
			clear(group)
		case <-maintenance.C:
			s.db.Backend.Maintain(context.WithoutCancel(ctx))
		}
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
	ctx, cancel := s.db.Backend.WithTimeout(ctx)
	defer cancel()
	began, results := time.Now(), make([]error, len(group))
	err := s.db.Backend.Transact(ctx, func(tx *sqldb.Tx) error {
		for i, w := range group {
			results[i] = w.apply(tx)
			if results[i] != nil && !errors.Is(results[i], sqldb.ErrUnchanged) {
				return results[i]
			}
		}
		return nil
	})
	s.lastCommit.Store(&commitResult{time.Now(), err})
	if s.Committed != nil {
		s.Committed(len(group), time.Since(began), err)
	}
	for i, w := range group {
		if err != nil {
			w.done <- fmt.Errorf("write the database: %w", err)
		} else {
			w.done <- results[i]
		}
	}
}

// submit returns once apply has been committed. ctx counts only until the writer
// has taken it, since after that it may be committed regardless.
func (s *Store) submit(ctx context.Context, apply func(*sqldb.Tx) error) error {
	ctx, cancel := s.db.Backend.WithTimeout(ctx)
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

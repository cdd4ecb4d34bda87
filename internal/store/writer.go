package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"runtime"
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

var (
	errStopped   = errors.New("the store has stopped")
	errUnchanged = errors.New("a statement changed no row")
)

// write is statements that take effect together or not at all. Each must change
// a row, or the write fails with errUnchanged and the rest of its group goes on.
type write struct {
	statements []statement
	done       chan error
}

type statement struct {
	query string
	args  []any
	stmt  *sql.Stmt

	// then, if set, runs in the same transaction once the row has changed.
	then func(context.Context, *sql.Tx) error
}

type commitResult struct {
	at  time.Time
	err error
}

// Run commits writes until ctx ends. It finishes the group that it has begun.
func (s *Store) Run(ctx context.Context) {
	defer close(s.stopped)
	var group []write
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-s.writes:
			group = s.gather(append(group[:0], first))
			s.commit(context.WithoutCancel(ctx), group)
			clear(group)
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
	// SQLite would go on writing to a deleted file, and lose it all at the end.
	if now, err := os.Stat(s.path); err != nil || !os.SameFile(now, s.file) {
		return nil, fmt.Errorf("%s has been moved or deleted", s.path)
	}
	for _, w := range group {
		for i := range w.statements {
			if w.statements[i].stmt, err = s.writer.prepare(ctx, w.statements[i].query); err != nil {
				return nil, err
			}
		}
	}

	tx, err := s.writer.db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback()
	verdicts = make([]error, len(group))
	for i, w := range group {
		if verdicts[i] = w.apply(ctx, tx); verdicts[i] != nil && !errors.Is(verdicts[i], errUnchanged) {
			return nil, verdicts[i]
		}
	}
	return verdicts, tx.Commit()
}

func (w write) apply(ctx context.Context, tx *sql.Tx) error {
	if len(w.statements) == 1 {
		return w.statements[0].apply(ctx, tx)
	}
	if _, err := tx.ExecContext(ctx, `SAVEPOINT write`); err != nil {
		return err
	}
	var verdict error
	for i := 0; verdict == nil && i < len(w.statements); i++ {
		verdict = w.statements[i].apply(ctx, tx)
	}
	end := `RELEASE write`
	if errors.Is(verdict, errUnchanged) {
		end = `ROLLBACK TO write; RELEASE write`
	} else if verdict != nil {
		return verdict
	}
	if _, err := tx.ExecContext(ctx, end); err != nil {
		return err
	}
	return verdict
}

func (s statement) apply(ctx context.Context, tx *sql.Tx) error {
	err := changesRow(tx.StmtContext(ctx, s.stmt).ExecContext(ctx, s.args...))
	if err == nil && s.then != nil {
		return s.then(ctx, tx)
	}
	return err
}

func changesRow(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err == nil && changed == 0 {
		return errUnchanged
	}
	return err
}

// write returns once the statements are on disk. ctx counts only until the
// writer has taken them, since after that they may be committed regardless.
func (s *Store) write(ctx context.Context, statements ...statement) error {
	w := write{statements, make(chan error, 1)}
	select {
	case s.writes <- w:
		return <-w.done
	case <-s.stopped:
		return errStopped
	case <-ctx.Done():
		return ctx.Err()
	}
}

func exec(query string, args ...any) statement {
	return statement{query: query, args: args}
}

// Ready returns nil if the store can save. It goes by the last commit if that
// is recent, and otherwise makes one for all who are asking.
func (s *Store) Ready(ctx context.Context) error {
	if last := s.lastCommit.Load(); last != nil && time.Since(last.at) < healthLife {
		return last.err
	}
	probed := s.probing.DoChan("", func() (any, error) {
		probe := make([]byte, probeBytes)
		rand.Read(probe) // SQLite skips a write that changes nothing
		return nil, s.write(context.WithoutCancel(ctx), exec(`UPDATE server SET probe = $1`, probe))
	})
	select {
	case result := <-probed:
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

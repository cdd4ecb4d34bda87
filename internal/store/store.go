// Package store keeps players, games and tournaments. It has the SQL that SQLite and
// PostgreSQL share; the packages of those names have the rest.
//
// One goroutine writes. It commits whatever has queued up as one transaction,
// so that many rooms share the cost of a sync to disk.
package store

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/tictactoe/tictactoe/internal/store/postgres"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/wait"
)

// Store is an open database. Its methods may be called concurrently, while Run is
// running.
type Store struct {
	// Committed, if set before Run, is told of each group of writes.
	Committed func(writes int, took time.Duration, err error)

	// Leases is set by [OpenAsNode] alone.
	*postgres.Leases

	db          *sqldb.DB
	reads       chan func()
	lowPriority chan struct{} // holds a token for each such read under way
	writes      writeQueue
	stopped     chan struct{}
	lastCommit  atomic.Pointer[commitResult]
	probing     singleflight.Group
}

// Lease is a node's right to own games.
type Lease = postgres.Lease

// New returns the store for a database that is open.
func New(db *sqldb.DB) *Store {
	return &Store{
		db: db, reads: make(chan func()), lowPriority: make(chan struct{}, db.LowPriorityReads),
		writes: writeQueue{ready: wait.NewSignal()}, stopped: make(chan struct{}),
	}
}

// Run reads, and commits writes, until ctx ends. It finishes the group that it has begun.
func (s *Store) Run(ctx context.Context) {
	defer close(s.stopped)
	var readers sync.WaitGroup
	defer readers.Wait()
	for range s.db.Readers.Size {
		readers.Go(func() { s.runReader(ctx) })
	}
	s.runWriter(ctx)
}

// ID returns a short name for this database that never changes.
func (s *Store) ID() string {
	return s.db.ID
}

// Outdated gives the reason to stop, if a later release has migrated the database.
func (s *Store) Outdated() <-chan error {
	return s.db.Outdated
}

// Close releases the database. Run must have returned.
func (s *Store) Close() error {
	return s.db.Backend.Close()
}

// Package sqldb is what the store and its two backends share: the interface between
// them, pools of connections, transactions and migrations.
package sqldb

import (
	"context"
)

// DB is an open database of either kind.
type DB struct {
	Backend Backend
	Journal Journal
	Clauses Clauses

	ID               string
	Readers, Writer  *Pool
	LowPriorityReads int        // how many may run at once
	Outdated         chan error // gets the reason if a later release migrates the database
}

// Backend is what SQLite and PostgreSQL do differently. Only the store's writer calls
// Transact and Maintain.
type Backend interface {
	// Transact commits what apply does, durably.
	Transact(ctx context.Context, apply func(*Tx) error) error

	// Lock keeps other servers from taking the same lock until the commit.
	Lock(tx *Tx, lock Lock) error

	// Probe makes a write whose commit shows that saving works.
	Probe(tx *Tx) error

	// Durable reports whether what has just been read would survive a failure. If
	// not, a successful Transact makes it so.
	Durable() bool

	// WithTimeout bounds one read or write.
	WithTimeout(ctx context.Context) (context.Context, context.CancelFunc)

	// Maintain is called each second, between commits.
	Maintain(ctx context.Context)

	Close() error
}

// Lock names what a transaction must change alone. Ratings must be taken first. The
// values are part of PostgreSQL's lock keys, which releases share.
type Lock int64

// The locks.
const (
	Ratings       Lock = 2
	PlayerChanges Lock = 0xff
)

// Journal holds the progress of games whose rows are behind. Only the store's writer
// calls Seq, Add and Remove, inside Transact.
type Journal interface {
	// Latest returns a game's committed progress, or the zero Progress. It is not sure
	// if the progress may have moved to the row since the caller read that.
	Latest(game string) (p Progress, sure bool)

	// Seq returns the game's Seq in the journal, with the open transaction, or 0.
	Seq(game string) int

	Add(game string, p Progress)
	Remove(game string) // its row is up to date
}

// Clauses are the pieces of SQL that only one kind of database or server adds.
type Clauses struct {
	SkipLocked    string // ends a SELECT of rows that another server may be deleting
	RevisionIndex string // follows "FROM tournaments" in a read of the revision

	// In a cluster, these keep a node to its own rows. For a tournament, $2 is its new status.
	IfGameOwned, IfGameNotOthers string
	SetTournamentOwner           string
	IfTournamentOwned            string
}

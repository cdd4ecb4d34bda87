// Package moderation enforces bans, deletions, renames and revoked tokens. "tictactoe
// admin" and other nodes only write these to the database.
package moderation

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	// How often the store is asked what the operator has changed.
	busyPoll = time.Second
	idlePoll = time.Minute // with no connection and no tournament

	// stillWatched is how many of a player's finished games may still be on a screen.
	stillWatched = 100
)

// Enforcer polls the store for changes to accounts, and applies them to this server.
type Enforcer struct {
	store    *store.Store
	hub      *hub.Hub
	sessions *identity.Sessions
	log      *slog.Logger

	connections, tournaments atomic.Int64
	countChanged             wait.Signal
}

// New returns an enforcer, which works while Run is running.
func New(db *store.Store, h *hub.Hub, sessions *identity.Sessions, log *slog.Logger) *Enforcer {
	return &Enforcer{store: db, hub: h, sessions: sessions, log: log, countChanged: wait.NewSignal()}
}

// SetConnections records how many sockets are open.
func (e *Enforcer) SetConnections(count int) {
	e.connections.Store(int64(count))
	e.countChanged.Notify()
}

// SetTournaments records how many tournaments this server is running.
func (e *Enforcer) SetTournaments(count int) {
	e.tournaments.Store(int64(count))
	e.countChanged.Notify()
}

// Run enforces the changes after the one numbered done, until ctx ends.
func (e *Enforcer) Run(ctx context.Context, done int64, stopTournament func(id string)) {
	failing := false
	for ctx.Err() == nil {
		var err error
		done, err = e.enforceAfter(ctx, done)
		err = errors.Join(err, e.stopUnwantedTournaments(ctx, stopTournament))
		if err != nil && !failing && ctx.Err() == nil {
			e.log.Warn("cannot follow the operator's changes to players", "error", err)
		}
		failing = err != nil
		e.awaitNextPoll(ctx)
	}
}

func (e *Enforcer) awaitNextPoll(ctx context.Context) {
	wait.Sleep(ctx, busyPoll)
	if e.connections.Load()+e.tournaments.Load() == 0 {
		select {
		case <-ctx.Done():
		case <-e.countChanged:
		case <-time.After(idlePoll):
		}
	}
}

// enforceAfter returns the last change before the first failure. One that fails is
// tried again at the next poll, but does not hold up those after it.
func (e *Enforcer) enforceAfter(ctx context.Context, done int64) (int64, error) {
	changed, err := e.store.ChangedAfter(ctx, done)
	if len(changed) > 0 {
		e.sessions.AccountsChanged()
	}
	for _, one := range changed {
		err = errors.Join(err, e.enforce(ctx, one))
		if err == nil {
			done = one.Change
		}
	}
	return done, err
}

func (e *Enforcer) enforce(ctx context.Context, changed account.Account) error {
	if changed.Banned || changed.Deleted {
		for _, session := range e.hub.SessionsOf(changed.ID) {
			session.Close()
		}
	}
	if changed.Deleted {
		if err := errors.Join(e.cancelGamesOf(ctx, changed.ID), e.store.RemoveTraces(ctx, changed.ID)); err != nil {
			return err
		}
	}
	finished, err := e.store.LastFinished(ctx, changed.ID, stillWatched)
	e.hub.Reload(finished)
	return errors.Join(err, e.sessions.CloseRevoked(ctx, changed.ID), e.hub.RenameLocally(ctx, changed.Player))
}

// stopUnwantedTournaments reads the present state rather than the changes, since a
// tournament may come to this node after its maker's ban.
func (e *Enforcer) stopUnwantedTournaments(ctx context.Context, stop func(id string)) error {
	if e.tournaments.Load() == 0 {
		return nil
	}
	unwanted, err := e.store.UnwantedTournaments(ctx)
	for _, id := range unwanted {
		stop(id)
	}
	return err
}

// cancelGamesOf ends a player's unfinished games, and the challenges to them, without a result.
func (e *Enforcer) cancelGamesOf(ctx context.Context, player string) error {
	seated, seatedErr := e.store.UnfinishedGames(ctx, player)
	invited, invitedErr := e.store.ChallengesTo(ctx, player)
	err := errors.Join(seatedErr, invitedErr)
	for _, id := range slices.Concat(seated, invited) {
		err = cmp.Or(e.hub.Cancel(id), err)
	}
	return err
}

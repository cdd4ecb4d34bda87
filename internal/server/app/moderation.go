package app

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	// How often the store is asked what the operator has changed.
	busyPoll = time.Second
	idlePoll = time.Minute // with no connection and no tournament

	// stillWatched is how many of a player's finished games may still be on a screen.
	stillWatched = 100

	statusBanned websocket.StatusCode = 4403
)

var errBanned = protocol.NotAllowed.Errorf("You are banned from this server. Only its operator can lift that.")

// moderation is what a server needs to follow "tictactoe admin", which writes
// to the database and tells nobody, and the tokens revoked on other nodes.
type moderation struct {
	connections, tournaments atomic.Int64
	stirred                  chan struct{} // holds a token if either has changed

	// rounds goes up after changes have been read, and before they are enforced.
	rounds atomic.Int64

	sockets socketTokens
}

// counting returns a function that keeps count up to date, and passes it on.
func (m *moderation) counting(count *atomic.Int64, next func(int)) func(int) {
	return func(n int) {
		count.Store(int64(n))
		next(n)
		select {
		case m.stirred <- struct{}{}:
		default:
		}
	}
}

// awaitPoll reports false if ctx ends first.
func (m *moderation) awaitPoll(ctx context.Context) bool {
	if wait.Sleep(ctx, busyPoll) && m.connections.Load()+m.tournaments.Load() == 0 {
		select {
		case <-ctx.Done():
		case <-m.stirred:
		case <-time.After(idlePoll):
		}
	}
	return ctx.Err() == nil
}

// moderate enforces the operator's changes after the one that is done, until ctx ends.
func (s *server) moderate(ctx context.Context, done int64) {
	for failing, more := false, true; more; more = s.moderation.awaitPoll(ctx) {
		var err error
		done, err = s.enforceAfter(ctx, done)
		if err = errors.Join(err, s.stopUnwantedTournaments(ctx)); err != nil && !failing && ctx.Err() == nil {
			s.Log.Warn("cannot follow the operator's changes to players", "error", err)
		}
		failing = err != nil
	}
}

// enforceAfter returns the change up to which all is done. One that fails is
// tried again, but does not hold up those after it.
func (s *server) enforceAfter(ctx context.Context, done int64) (int64, error) {
	changed, err := s.store.ChangedAfter(ctx, done)
	if len(changed) > 0 {
		s.moderation.rounds.Add(1)
	}
	for _, one := range changed {
		if err = errors.Join(err, s.enforce(ctx, one)); err == nil {
			done = one.Change
		}
	}
	return done, err
}

func (s *server) enforce(ctx context.Context, changed account.Account) error {
	if changed.Banned || changed.Deleted {
		s.hub.Disconnect(changed.ID)
	}
	if changed.Deleted {
		if err := errors.Join(s.cancelGamesOf(ctx, changed.ID), s.store.RemoveTraces(ctx, changed.ID)); err != nil {
			return err
		}
	}
	finished, err := s.store.LastFinished(ctx, changed.ID, stillWatched)
	s.hub.Reload(finished)
	return errors.Join(err, s.closeRevoked(ctx, changed.ID), s.hub.RenameLocally(ctx, changed.Player))
}

// stopUnwantedTournaments goes by how things stand, and not by changes, since a
// tournament may come to this node after its maker's ban.
func (s *server) stopUnwantedTournaments(ctx context.Context) error {
	if s.moderation.tournaments.Load() == 0 {
		return nil
	}
	unwanted, err := s.store.UnwantedTournaments(ctx)
	for _, id := range unwanted {
		s.director.StopHere(id)
	}
	return err
}

// connect gives the hub the client of a request. It starts again if changes were
// enforced meanwhile, since those may have come too late for the token's check
// and too early to find the client. The caller must call disconnect.
func (s *server) connect(w http.ResponseWriter, r *http.Request) (*hub.Session, *protocol.Player, error) {
	for {
		round := s.moderation.rounds.Load()
		player, err := s.identify(w, r)
		if err != nil {
			return nil, nil, err
		}
		client, err := s.hub.Connect(r.Context(), player)
		if err != nil || player == nil {
			return client, nil, err
		}
		s.moderation.sockets.add(player.ID, client, s.requestToken(r))
		if s.moderation.rounds.Load() == round {
			return client, player, nil
		}
		s.disconnect(client, player.ID)
	}
}

// disconnect undoes connect. player is "" for a spectator.
func (s *server) disconnect(client *hub.Session, player string) {
	client.Close()
	s.moderation.sockets.remove(player, client)
}

// turnAway tells a browser of its ban with a close code, since a page cannot
// learn why a handshake failed.
func turnAway(w http.ResponseWriter, r *http.Request) {
	if ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err == nil {
		_ = ws.Close(statusBanned, errBanned.Message)
	}
}

// cancelGamesOf ends a player's unfinished games, and the challenges to them, without a result.
func (s *server) cancelGamesOf(ctx context.Context, player string) error {
	seated, seatedErr := s.store.UnfinishedGames(ctx, player)
	invited, invitedErr := s.store.ChallengesTo(ctx, player)
	err := errors.Join(seatedErr, invitedErr)
	for _, id := range slices.Concat(seated, invited) {
		err = cmp.Or(s.hub.Cancel(id), err)
	}
	return err
}

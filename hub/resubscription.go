package hub

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

const (
	// The pauses between attempts to find a game's room.
	firstRetry = 50 * time.Millisecond
	lastRetry  = time.Second

	// maxUnnoticed is more than the time for which a room can be lost before anyone knows.
	maxUnnoticed = 10 * time.Second
)

// resubscription is a session's attempts to follow a game: a rematch, or one whose room
// was lost. It has a goroutine of its own, so that no room waits for another.
type resubscription struct {
	subscriptions *subscriptions
	from, game    string // the game that it followed before, and the one to follow
	began         time.Time
	trying        sync.Mutex // held for each attempt
}

// resubscribe does not wait for any room.
func (s *subscriptions) resubscribe(from, id string) {
	r := &resubscription{subscriptions: s, from: from, game: id, began: time.Now()}
	s.mu.Lock()
	if s.pending == nil {
		s.pending = map[string]*resubscription{}
	}
	s.pending[id] = r
	s.mu.Unlock()
	tell(s.session.hub, s.session.hub.tasks, r.run)
}

// followRematchOf makes an attempt now, if the session has been sent to a game's rematch.
func (s *subscriptions) followRematchOf(id string) {
	s.mu.Lock()
	pending := slices.Collect(maps.Values(s.pending))
	s.mu.Unlock()
	for _, r := range pending {
		if r.from == id {
			r.try()
		}
	}
}

// cancelResubscription waits for any attempt under way, which may yet follow the game.
func (s *subscriptions) cancelResubscription(id string) {
	s.mu.Lock()
	r := s.pending[id]
	delete(s.pending, id)
	s.mu.Unlock()
	if r != nil {
		r.trying.Lock()
		defer r.trying.Unlock()
	}
}

func (r *resubscription) run(ctx context.Context) {
	for delay := firstRetry; ctx.Err() == nil; delay = min(2*delay, lastRetry) {
		again := r.try()
		if !again {
			return
		}
		wait.Sleep(ctx, delay)
	}
}

// try reports whether to try again.
func (r *resubscription) try() (again bool) {
	r.trying.Lock()
	defer r.trying.Unlock()
	s := r.subscriptions
	s.mu.Lock()
	wanted := s.pending[r.game] == r && !s.session.outbox.Closed()
	s.mu.Unlock()
	if !wanted {
		return false
	}
	err := ask(s, r.game, room.Resume{From: s, Since: r.began.Add(-maxUnnoticed)})
	refusal, refused := errors.AsType[*protocol.Error](err)
	return refused && refusal.Code == protocol.Unavailable
}

package hub

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// subscriptions is the games that a session follows. It is the session's [room.Follower],
// and a router that spares the hub the messages to those games.
type subscriptions struct {
	session *Session
	rooms   router

	mu       sync.Mutex
	followed map[string]*room.Inbox     // by game
	pending  map[string]*resubscription // games that it should follow, and does not yet
}

func (s *subscriptions) send(id string, m room.Message) {
	inbox := s.inbox(id)
	sent := inbox != nil && inbox.Post(m)
	if !sent {
		s.rooms.send(id, m)
	}
}

// forward waits for a room's verdict on a command of the session's.
func (s *subscriptions) forward(id string, command protocol.Command) error {
	return ask(s, id, room.Command{From: s, Command: command})
}

func (s *subscriptions) watch(id string) error {
	if err := s.checkLimit(id); err != nil {
		return err
	}
	return s.forward(id, &protocol.Watch{Game: id})
}

func (s *subscriptions) leave(id string) error {
	s.cancelResubscription(id)
	if s.inbox(id) == nil {
		return nil
	}
	return s.forward(id, &protocol.Leave{Game: id})
}

// subscribe follows a game that the client did not ask for by id. If that fails, it goes
// on trying.
func (s *subscriptions) subscribe(id string) {
	if err := s.forward(id, &protocol.Watch{Game: id}); err != nil {
		s.resubscribe(id, id)
	}
}

func (s *subscriptions) checkLimit(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if limit := s.session.limits.Followed; s.followed[id] == nil && reached(len(s.followed), limit) {
		return protocol.Limited.Errorf("One connection can follow %d games. Leave one first.", limit)
	}
	return nil
}

func (s *subscriptions) inbox(id string) *room.Inbox {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.followed[id]
}

func (s *subscriptions) inboxes() []*room.Inbox {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.followed))
}

func (s *subscriptions) Player() protocol.Player        { return s.session.Player() }
func (s *subscriptions) Lag() time.Duration             { return time.Duration(s.session.lag.Load()) }
func (s *subscriptions) Deliver(update delivery.Update) { s.session.outbox.AddUpdate(update) }

func (s *subscriptions) Enter(inbox *room.Inbox) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session.outbox.Closed() {
		return false
	}
	s.followed[inbox.GameID()] = inbox
	delete(s.pending, inbox.GameID())
	return true
}

func (s *subscriptions) Exit(inbox *room.Inbox) {
	s.mu.Lock()
	if s.followed[inbox.GameID()] == inbox { // else it follows the game's next room already
		delete(s.followed, inbox.GameID())
	}
	s.mu.Unlock()
	s.session.outbox.Pin(inbox.GameID())
}

func (s *subscriptions) Redirect(from *room.Inbox, rematch string) {
	s.Exit(from)
	s.resubscribe(from.GameID(), rematch)
}

func (s *subscriptions) Lost(inbox *room.Inbox) {
	s.Redirect(inbox, inbox.GameID())
}

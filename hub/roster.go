package hub

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/protocol"
)

// user is what the sessions of one player share.
type user struct {
	current  atomic.Pointer[protocol.Player]
	creating *rate.Limiter
	chatting *rate.Limiter

	// seating is held from counting the player's games to saving one more.
	seating sync.Mutex

	sessions []*Session // guarded by the roster
}

func newUser(player protocol.Player, limits Limits) *user {
	u := &user{
		creating: newLimiter(float64(limits.CreatedPerMinute)/60, limits.CreatedPerMinute),
		chatting: newLimiter(float64(limits.ChatPerSecond), limits.ChatBurst),
	}
	u.current.Store(&player)
	return u
}

// player returns the zero Player for an anonymous spectator.
func (u *user) player() protocol.Player {
	return *u.current.Load()
}

// roster is who is connected, other than anonymous spectators and house bots.
type roster struct {
	limits Limits

	mu    sync.Mutex
	users map[string]*user
}

// add gives the session its player's user.
func (r *roster) add(s *Session, player protocol.Player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.users[player.ID] == nil {
		r.users[player.ID] = newUser(player, r.limits)
	}
	s.user = r.users[player.ID]
	if len(s.user.sessions) == 0 { // they may have been renamed while away
		s.user.current.Store(&player)
	}
	s.user.sessions = append(s.user.sessions, s)
}

func (r *roster) remove(s *Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s.user.sessions = slices.DeleteFunc(s.user.sessions, func(other *Session) bool { return other == s })
}

// forgetAbsent keeps an absent player only while their rate limits remember
// something, so that reconnecting does not reset them.
func (r *roster) forgetAbsent() {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.users, func(_ string, u *user) bool {
		return len(u.sessions) == 0 && isFull(u.creating) && isFull(u.chatting)
	})
}

// SessionsOf returns a player's open sessions on this server.
func (h *Hub) SessionsOf(player string) []*Session {
	h.roster.mu.Lock()
	defer h.roster.mu.Unlock()
	if u := h.roster.users[player]; u != nil {
		return slices.Clone(u.sessions)
	}
	return nil
}

func (r *roster) rename(player protocol.Player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if u := r.users[player.ID]; u != nil {
		u.current.Store(&player)
	}
}

// LocalBots returns the bots that are connected to this server, other than the house's.
func (h *Hub) LocalBots() (bots []protocol.Player) {
	h.roster.mu.Lock()
	defer h.roster.mu.Unlock()
	for _, u := range h.roster.users {
		if player := u.player(); player.Bot && len(u.sessions) > 0 {
			bots = append(bots, player)
		}
	}
	return bots
}

// ConnectedBots returns the bots that can be challenged on any server, other than
// the house's, by name. all is false if a server did not answer.
func (h *Hub) ConnectedBots(ctx context.Context) (bots []protocol.Player, all bool) {
	bots, all = h.config.Node.RemoteBots(ctx)
	bots = append(bots, h.LocalBots()...)
	slices.SortFunc(bots, func(a, b protocol.Player) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(bots), all
}

// Rename shows a player's new name, which is already in the store, to the followers of
// their games on every server.
func (h *Hub) Rename(ctx context.Context, player protocol.Player) error {
	h.config.Node.Rename(ctx, player)
	return h.RenameLocally(ctx, player)
}

// RenameLocally is like Rename, for this server alone.
func (h *Hub) RenameLocally(ctx context.Context, player protocol.Player) error {
	h.roster.rename(player)
	ids, err := h.config.Store.UnfinishedGames(ctx, player.ID)
	for _, s := range h.SessionsOf(player.ID) {
		for _, inbox := range s.games.inboxes() {
			ids = append(ids, inbox.GameID())
		}
	}
	slices.Sort(ids)
	h.Reload(slices.Compact(ids))
	return err
}

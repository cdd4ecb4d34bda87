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
	"github.com/tictactoe/tictactoe/room"
)

// account is what the connections of one player share.
type account struct {
	player   atomic.Pointer[protocol.Player]
	creating *rate.Limiter
	chatting *rate.Limiter

	// seating is held from counting the player's games to saving one more.
	seating sync.Mutex

	clients map[*Client]bool // guarded by the roster
}

func newAccount(player protocol.Player, limits Limits) *account {
	a := &account{
		creating: newLimiter(float64(limits.CreatedPerMinute)/60, limits.CreatedPerMinute),
		chatting: newLimiter(float64(limits.ChatPerSecond), limits.ChatBurst),
		clients:  map[*Client]bool{},
	}
	a.player.Store(&player)
	return a
}

func newLimiter(perSecond float64, burst int) *rate.Limiter {
	if perSecond == 0 {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(rate.Limit(perSecond), burst)
}

func isFull(limiter *rate.Limiter) bool {
	return limiter.Tokens() >= float64(limiter.Burst())
}

// roster is who is connected, other than spectators without a name and house
// bots.
type roster struct {
	limits Limits

	mu       sync.Mutex
	accounts map[string]*account
}

// add gives the client its player's account.
func (r *roster) add(c *Client, player protocol.Player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.accounts[player.ID] == nil {
		r.accounts[player.ID] = newAccount(player, r.limits)
	}
	c.account = r.accounts[player.ID]
	if len(c.account.clients) == 0 { // they may have been renamed while away
		c.account.player.Store(&player)
	}
	c.account.clients[c] = true
}

func (r *roster) remove(c *Client) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(c.account.clients, c)
}

// forgetAbsent keeps an absent player only while their rate limits remember
// something, so that reconnecting does not reset them.
func (r *roster) forgetAbsent() {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.accounts, func(_ string, a *account) bool {
		return len(a.clients) == 0 && isFull(a.creating) && isFull(a.chatting)
	})
}

func (r *roster) clientsOf(player string) []*Client {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a := r.accounts[player]; a != nil {
		return slices.Collect(maps.Keys(a.clients))
	}
	return nil
}

func (r *roster) rename(player protocol.Player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a := r.accounts[player.ID]; a != nil {
		a.player.Store(&player)
	}
}

func (r *roster) bots() (bots []protocol.Player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, a := range r.accounts {
		if player := a.player.Load(); player.Bot && len(a.clients) > 0 {
			bots = append(bots, *player)
		}
	}
	return bots
}

// ConnectedBots returns the bots that can be challenged on any node, other than
// the house's, by name. all is false if a node did not answer.
func (h *Hub) ConnectedBots(ctx context.Context) (bots []protocol.Player, all bool) {
	bots = h.roster.bots()
	answers, all := h.askPeers(ctx, notice{ListBots: true})
	for _, answer := range answers {
		bots = append(bots, answer.Bots...)
	}
	slices.SortFunc(bots, func(a, b protocol.Player) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(bots), all
}

// Renamed shows a player's new name, which is already in the store, to the
// followers of their games. It returns the ids of their unfinished games.
func (h *Hub) Renamed(ctx context.Context, player protocol.Player) ([]string, error) {
	h.askPeers(ctx, notice{Renamed: &player})
	return h.renamedHere(ctx, player)
}

func (h *Hub) renamedHere(ctx context.Context, player protocol.Player) ([]string, error) {
	h.roster.rename(player)
	unfinished, err := h.config.Store.FindGames(ctx, Filter{Player: player.ID})
	rooms := map[*room.Room]bool{}
	for _, game := range unfinished {
		if r := h.room(game, false); r != nil {
			rooms[r] = true
		}
	}
	for _, c := range h.roster.clientsOf(player.ID) {
		for _, r := range c.followedRooms() {
			rooms[r] = true
		}
	}
	for r := range rooms {
		r.Post(room.Request{})
	}
	return unfinished, err
}

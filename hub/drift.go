package hub

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// The pauses between a client's attempts to find a game's room.
const (
	firstRetry = 50 * time.Millisecond
	lastRetry  = time.Second
)

// unnoticed is more than the time for which a room can be lost before anyone knows.
const unnoticed = 10 * time.Second

// drift has the client follow a game as soon as it has a room again. Meanwhile
// the game may go on out of this node's reach, so it is shown from the store.
func (c *Client) drift(game string) {
	c.mu.Lock()
	if c.adrift == nil {
		c.adrift = map[string]*drift{}
	}
	d := &drift{client: c, game: game, began: time.Now()}
	c.adrift[game] = d
	c.mu.Unlock()
	tell(c.hub, c.hub.drifts, d)
}

// drift is a client's search for a game's room.
type drift struct {
	client *Client
	game   string
	began  time.Time
	shown  int        // the last seq that was read from the store
	trying sync.Mutex // held for each attempt
}

func (d *drift) run(ctx context.Context) {
	for pause := firstRetry; d.try(ctx) && sleep(ctx, pause); {
		pause = min(2*pause, lastRetry)
	}
}

// try reports whether to try again.
func (d *drift) try(ctx context.Context) bool {
	d.trying.Lock()
	defer d.trying.Unlock()
	if !d.show(nil) {
		return false
	}
	watch := room.Request{Command: &protocol.Watch{}, LostSince: d.began.Add(-unnoticed)}
	if refusal := d.client.ask(d.game, watch); refusal == nil || refusal.Code != protocol.Unavailable {
		return false
	}
	state, err := d.client.hub.storedState(ctx, d.game)
	if err != nil {
		answers, _ := d.client.hub.askPeers(ctx, notice{Show: d.game})
		for _, answer := range answers {
			state = answer.State
		}
	}
	return d.show(state)
}

// show sends any state that is new, and reports false instead once the client
// has found a room or left.
func (d *drift) show(state *protocol.State) bool {
	c := d.client
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.adrift[d.game] != d || c.outbox.isClosed() {
		return false
	}
	if state != nil && state.Seq > d.shown {
		d.shown = state.Seq
		c.send(state)
	}
	return true
}

// stopDrifting waits for any attempt under way, which may yet follow the game.
func (c *Client) stopDrifting(game string) {
	c.mu.Lock()
	d := c.adrift[game]
	delete(c.adrift, game)
	c.mu.Unlock()
	if d != nil {
		d.trying.Lock()
		defer d.trying.Unlock()
	}
}

func (h *Hub) storedState(ctx context.Context, id string) (*protocol.State, error) {
	game, err := h.config.Store.LoadGame(ctx, id)
	if err != nil {
		return nil, err
	}
	return h.State(game), nil
}

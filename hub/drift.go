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

// drift has the client follow a game as soon as it has a room again.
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
	if !d.wanted() {
		return false
	}
	watch := room.Request{Command: &protocol.Watch{}, LostSince: d.began.Add(-unnoticed)}
	refusal := d.client.ask(d.game, watch)
	return refusal != nil && refusal.Code == protocol.Unavailable
}

// wanted reports false once the client has found a room or left.
func (d *drift) wanted() bool {
	c := d.client
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.adrift[d.game] == d && !c.outbox.isClosed()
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

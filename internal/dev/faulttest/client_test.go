package faulttest

import (
	"context"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/race"
	"github.com/tictactoe/tictactoe/protocol"
)

// client is a player or spectator on a bad network. It uses bare sockets, since
// protocol.Dial would hide the faults that it looks for.
type client struct {
	*crowd
	testbed.Identity
	name     string
	role     role
	table    *table
	random   *rand.Rand
	lastMove *protocol.Move

	mu      sync.Mutex
	reached map[string]int // each game's last seq, on any connection
}

// connection is what a client knows through one socket.
type connection struct {
	*client
	ws       *websocket.Conn
	followed string
	pictures map[string]picture
}

func (c *client) run(ctx context.Context) {
	options := &websocket.DialOptions{HTTPHeader: http.Header{}}
	if c.Token != "" {
		options.HTTPHeader.Set("Authorization", "Bearer "+c.Token)
	}
	for ; ctx.Err() == nil; time.Sleep(upTo(c.random, 400*time.Millisecond)) {
		ws, response, err := websocket.Dial(ctx, pick(c.random, c.urls)+"/v1/ws", options)
		if err == nil {
			(&connection{client: c, ws: ws, pictures: map[string]picture{}}).converse(ctx)
		} else if response != nil && response.StatusCode == http.StatusUnauthorized {
			c.ledger.report(lost, "the token of %s is not known", c.name)
		}
	}
}

func (c *client) oneIn(n int) bool {
	return c.random.IntN(n) == 0
}

func (c *client) seqOf(game string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.reached[game]
}

func (c *client) reach(game string, seq int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reached[game] = seq
}

// converse returns when the socket ends, or the client drops it.
func (c *connection) converse(ctx context.Context) {
	messages := make(chan []byte)
	go func() {
		defer close(messages)
		for {
			_, data, err := c.ws.Read(ctx)
			if err != nil {
				return
			}
			messages <- data
		}
	}()
	defer func() {
		c.ws.CloseNow()
		for data := range messages {
			c.hear(data)
		}
	}()

	c.resend(ctx)
	for pause := time.After(0); ; {
		select {
		case data, open := <-messages:
			if !open {
				return
			}
			c.hear(data)
		case <-pause:
			if c.act(ctx); !c.calm.Load() && !c.misbehave(ctx) {
				return
			}
			pause = time.After(upTo(c.random, longestPause()))
		}
	}
}

// longestPause is between a client's acts. Under the race detector, a crowd at
// full pace would starve the servers that it waits for.
func longestPause() time.Duration {
	if race.Enabled {
		return 480 * time.Millisecond
	}
	return 120 * time.Millisecond
}

// misbehave reports whether the client keeps its connection.
func (c *connection) misbehave(ctx context.Context) bool {
	switch roll := c.random.IntN(100); {
	case roll == 0:
		c.ledger.note(drops)
		return false
	case roll == 1:
		c.ledger.note(stalls)
		time.Sleep(upTo(c.random, time.Second))
	case roll < 12:
		c.resend(ctx)
	}
	return true
}

// resend repeats the last move, however much has happened since.
func (c *connection) resend(ctx context.Context) {
	if c.lastMove != nil {
		c.ledger.note(resends)
		c.send(ctx, c.lastMove)
	}
}

func (c *connection) act(ctx context.Context) {
	game := c.table.current()
	switch p, known := c.pictures[game]; {
	case game != c.followed:
		c.follow(ctx, game)
	case c.calm.Load():
	case game == "" && c.role == host:
		c.send(ctx, c.table.next(game))
	case known:
		if command := c.choose(game, p); command != nil {
			c.send(ctx, command)
		}
	}
}

func (c *connection) follow(ctx context.Context, game string) {
	if c.followed != "" {
		c.send(ctx, &protocol.Leave{Game: c.followed})
	}
	if c.followed = game; c.role == guest {
		c.send(ctx, &protocol.Join{Game: game})
	} else {
		c.send(ctx, &protocol.Watch{Game: game})
	}
}

// send leaves it to the reader to notice a socket that has ended.
func (c *connection) send(ctx context.Context, command protocol.Command) {
	data, err := protocol.EncodeCommand(command)
	if err != nil {
		panic(err)
	}
	_ = c.ws.Write(ctx, websocket.MessageText, data)
}

func (c *connection) hear(data []byte) {
	event, err := protocol.DecodeEvent(data)
	if err != nil {
		c.ledger.report(unexpected, "%s got %s: %v", c.name, data, err)
	}
	c.table.hear(event)
	switch e := event.(type) {
	case *protocol.State:
		if before := c.pictures[e.Game].Seq; e.Seq < before {
			c.ledger.report(disordered, "%s got %s after seq %d", c.name, data, before)
		}
		c.see(e.Game, pictureOf(e))
	case *protocol.Turn:
		if before, known := c.pictures[e.Game]; !known || e.Seq != before.Seq+1 || e.Mark != before.Turn {
			c.ledger.report(disordered, "%s got %s after %+v", c.name, data, before)
		} else {
			c.see(e.Game, before.after(e))
		}
	case *protocol.Error:
		switch e.Code {
		case protocol.Stale, protocol.NotPlaying, protocol.NotAllowed: // the command was overtaken
		case protocol.Limited, protocol.Unavailable:
			c.followed = "" // in case it was the watch or the join
		default:
			c.ledger.report(unexpected, "%s got %s", c.name, data)
		}
	}
}

func (c *connection) see(game string, p picture) {
	if before := c.seqOf(game); p.Seq < before {
		c.ledger.report(lost, "%s had seen seq %d of game %s, and came back to seq %d", c.name, before, game, p.Seq)
	}
	c.pictures[game] = p
	c.ledger.saw(game, p, c.table.takebacks)
	c.reach(game, p.Seq)
}

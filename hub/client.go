package hub

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// Client is the server's end of one connection. Its owner passes each incoming
// message to Handle, takes the outgoing ones with either Next or Stream, and at
// last calls Close.
type Client struct {
	hub     *Hub
	account *account
	limits  Limits
	outbox  *outbox

	// home is the only room of a house bot's connection. Were the bot to ask the
	// hub, a late command could wake a room that had just gone to sleep.
	home *room.Room

	handling sync.Mutex // held by Handle
	commands *rate.Limiter

	owedJoins atomic.Int64 // to tournaments, whose own bounds set their rate
	lag       atomic.Int64 // a time.Duration
	heardAt   atomic.Int64 // a time.Duration since the hub started

	busyUntil time.Time // owned by the hub's goroutine: its seeks are passed over until then

	mu       sync.Mutex
	followed map[string]*room.Room
	adrift   map[string]*drift // games that it follows, but whose room was lost
}

// Connect opens a connection for a player, or for a spectator if player is nil.
// It fails only if the store does.
func (h *Hub) Connect(ctx context.Context, player *protocol.Player) (*Client, error) {
	c := h.newClient(h.config.Limits)
	if player == nil {
		c.account = newAccount(protocol.Player{}, Limits{})
		c.send(&protocol.Welcome{Games: []string{}, NoChat: h.config.NoChat})
		return c, nil
	}

	games, err := h.config.Store.FindGames(ctx, Filter{Player: player.ID})
	if err != nil {
		return nil, err
	}
	c.send(&protocol.Welcome{Player: player, Games: append([]string{}, games...), NoChat: h.config.NoChat})
	h.roster.add(c, *player)
	if player.Bot {
		if err := c.repeatChallenges(ctx); err != nil {
			c.Close()
			return nil, err
		}
	}
	return c, nil
}

func (h *Hub) newClient(limits Limits) *Client {
	return &Client{
		hub:      h,
		limits:   limits,
		outbox:   newOutbox(),
		commands: newLimiter(float64(limits.CommandsPerSecond), limits.CommandBurst),
		followed: map[string]*room.Room{},
	}
}

// Handle takes one message from the client, and does not keep it.
// It returns once the command has its
// answer, or for a move once the room has it. It holds back a client that reads
// too little or errs too fast, and fails only if ctx or the connection ends.
func (c *Client) Handle(ctx context.Context, data []byte) error {
	c.handling.Lock()
	defer c.handling.Unlock()
	if err := c.awaitTurn(ctx); err != nil {
		return err
	}
	if bytes.Contains(data, []byte(`"move"`)) {
		c.obey(ctx, data)
		return nil
	}
	// Other commands need a deep stack, which a connection's goroutine would keep.
	var aside sync.WaitGroup
	aside.Go(func() { c.obey(ctx, data) })
	aside.Wait()
	return nil
}

func (c *Client) obey(ctx context.Context, data []byte) {
	command, err := protocol.DecodeCommand(data)
	if err != nil {
		c.commands.Reserve()
		c.refuse(refusalFor(err))
		return
	}
	c.dispatch(ctx, command)
}

// Refuse answers a message that could not be given to Handle, and waits and
// fails as Handle does.
func (c *Client) Refuse(ctx context.Context, refusal *protocol.Error) error {
	err := c.awaitTurn(ctx)
	c.commands.Reserve()
	c.refuse(refusal)
	return err
}

// awaitTurn holds back a client that reads too little, or that is in debt to its
// rate limit. Bad messages and illegal moves run up such a debt, since they must
// get their own codes rather than Limited.
func (c *Client) awaitTurn(ctx context.Context) error {
	if c.limits.CommandsPerSecond > 0 {
		debt := -c.commands.Tokens() * float64(time.Second) / float64(c.limits.CommandsPerSecond)
		if debt > 0 && !sleep(ctx, time.Duration(debt)) {
			return ctx.Err()
		}
	}
	return c.outbox.awaitSpace(ctx)
}

// Next waits for the next message to the client, which must not be written to.
// It returns [net.ErrClosed] once the connection has ended, which the hub also
// does to make a client start afresh.
func (c *Client) Next(ctx context.Context) ([]byte, error) {
	return c.outbox.next(ctx)
}

// Stream has every message to the client go to a sink, in place of Next.
func (c *Client) Stream(sink Sink) {
	c.outbox.streamTo(sink, c.hub.couriers)
}

// Pinged records a round trip to the client, for which its clocks allow.
func (c *Client) Pinged(roundTrip time.Duration) {
	c.lag.Store(int64(roundTrip))
}

// Heard records that the client sent a message or a pong.
func (c *Client) Heard(at time.Time) {
	c.heardAt.Store(int64(at.Sub(c.hub.roomConfig.Started)))
}

// present reports whether the client is known to be there. One in this process always is.
func (c *Client) present(now time.Time) bool {
	heard := time.Duration(c.heardAt.Load())
	return !c.outbox.isClosed() && (!c.outbox.streams() || now.Sub(c.hub.roomConfig.Started)-heard < seekerSilence)
}

// Close ends the connection, with its seeks, and leaves its games. It may be
// called more than once, and concurrently with the other methods.
func (c *Client) Close() {
	c.outbox.close()
	c.hub.roster.remove(c)
	tell(c.hub, c.hub.unseeks, unseek{client: c})
	for _, r := range c.followedRooms() {
		r.Post(room.Request{From: follower{c}, Command: &protocol.Leave{}})
	}
}

func (c *Client) player() protocol.Player {
	return *c.account.player.Load()
}

func (c *Client) followedRooms() []*room.Room {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Values(c.followed))
}

// answer sends the verdict on a command. game is one that the command started.
func (c *Client) answer(command protocol.Command, game string, refusal *protocol.Error) {
	switch ref := protocol.RefOf(command); {
	case refusal != nil:
		if _, move := command.(*protocol.Move); move && refusal.Code != protocol.Unavailable {
			c.commands.Reserve()
		}
		addressed := *refusal
		addressed.Ref = ref
		c.refuse(&addressed)
	case ref != "":
		c.send(&protocol.OK{Ref: ref, Game: game})
	}
}

func (c *Client) refuse(refusal *protocol.Error) {
	// A bot cannot help that its game ends while it thinks, and a house bot is no client.
	if overtaken := c.player().Bot && refusal.Code == protocol.NotPlaying; !overtaken && c.home == nil {
		c.hub.config.Observer.Refused(refusal.Code)
	}
	c.send(refusal)
}

func (c *Client) send(event protocol.Event) {
	data, err := protocol.EncodeEvent(event)
	if err != nil {
		c.hub.config.Log.Error("cannot encode an event", "error", err)
		c.outbox.close()
		return
	}
	c.outbox.add(data)
}

// refusalFor passes on a refusal, and takes any other error for the store's.
func refusalFor(err error) *protocol.Error {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok || err == nil {
		return refusal
	}
	return room.Unavailable()
}

// follower is a Client as its rooms see it.
type follower struct {
	*Client
}

func (f follower) Player() protocol.Player    { return f.player() }
func (f follower) Lag() time.Duration         { return time.Duration(f.lag.Load()) }
func (f follower) Deliver(update room.Update) { f.outbox.addUpdate(update) }

func (f follower) Answer(command protocol.Command, refusal *protocol.Error) {
	f.answer(command, "", refusal)
}

func (f follower) Enter(r *room.Room) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.outbox.isClosed() {
		return false
	}
	f.followed[r.ID()] = r
	delete(f.adrift, r.ID())
	return true
}

func (f follower) Exit(r *room.Room, next string) {
	f.mu.Lock()
	delete(f.followed, r.ID())
	f.mu.Unlock()
	f.outbox.seal(r.ID())
	switch {
	case next == "" || f.home != nil:
	case next == r.ID():
		f.drift(next)
	default:
		f.bringTo(next)
	}
}

package hub

import (
	"cmp"
	"context"
	"math"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// dispatch sees to it that a command is answered exactly once.
func (c *Client) dispatch(ctx context.Context, command protocol.Command) {
	if refusal := c.admit(command); refusal != nil {
		c.answer(command, "", refusal)
		return
	}
	switch command := command.(type) {
	case *protocol.Move:
		c.post(command)
	case *protocol.Ping:
		c.send(&protocol.Pong{Ref: command.Ref})
	case *protocol.Create:
		game, err := c.create(ctx, command)
		c.answer(command, game, c.explain(ctx, err))
	case *protocol.Seek:
		game, err := c.seek(ctx, terms{command.Variant, clockOf(command.Clock)})
		c.answer(command, game, c.explain(ctx, err))
	case *protocol.Unseek:
		tell(c.hub, c.hub.unseeks, unseek{c, terms{command.Variant, clockOf(command.Clock)}})
		c.answer(command, "", nil)
	default:
		c.answer(command, "", c.forward(ctx, command))
	}
}

// admit checks who is asking and how often. A move is counted only once it has
// proved illegal, since a legal one is never refused.
func (c *Client) admit(command protocol.Command) *protocol.Error {
	switch command.(type) {
	case *protocol.Watch, *protocol.Leave, *protocol.Ping:
	default:
		if c.player().ID == "" {
			return protocol.Unauthorized.Errorf(
				"This connection can only watch. To play, get a token from POST /v1/players and connect with it.")
		}
	}
	if _, move := command.(*protocol.Move); move {
		return nil
	}
	if _, join := command.(*protocol.Join); join && c.owedJoins.Load() > 0 {
		c.owedJoins.Add(-1)
		return nil
	}
	if c.commands.Allow() {
		return nil
	}
	return tooFast(c.commands, "You are sending commands too quickly. Wait a moment.")
}

// forward has a room carry out a command other than a move.
func (c *Client) forward(ctx context.Context, command protocol.Command) *protocol.Error {
	switch command := command.(type) {
	case *protocol.Watch:
		if refusal := c.checkFollowLimit(command.Game); refusal != nil {
			return refusal
		}
		return c.ask(command.Game, room.Request{Command: command})
	case *protocol.Join:
		if refusal := c.checkFollowLimit(command.Game); refusal != nil {
			return refusal
		}
		return c.askForSeat(ctx, command.Game, command)
	case *protocol.Leave:
		if c.stopDrifting(command.Game); c.followedRoom(command.Game) == nil {
			return nil
		}
		return c.ask(command.Game, room.Request{Command: command})
	case *protocol.Offer:
		return c.propose(ctx, command.Game, command.What, command)
	case *protocol.Accept:
		return c.propose(ctx, command.Game, command.What, command)
	case *protocol.Decline:
		return c.ask(command.Game, room.Request{Command: command})
	case *protocol.Withdraw:
		return c.ask(command.Game, room.Request{Command: command})
	case *protocol.Chat:
		if c.hub.config.NoChat {
			return protocol.NotAllowed.Errorf("Chat is turned off on this server.")
		}
		if !c.account.chatting.Allow() {
			return tooFast(c.account.chatting, "You are chatting too quickly. Wait a moment.")
		}
		return c.ask(command.Game, room.Request{Command: command})
	case *protocol.Claim:
		return c.ask(command.Game, room.Request{Command: command})
	case *protocol.Resign:
		return c.ask(command.Game, room.Request{Command: command})
	default:
		return protocol.BadRequest.Errorf("This server does not take that command.")
	}
}

// propose counts agreeing to a rematch as making a game.
func (c *Client) propose(ctx context.Context, game string, what protocol.Proposal, command protocol.Command) *protocol.Error {
	if what != protocol.ProposeRematch {
		return c.ask(game, room.Request{Command: command})
	}
	if refusal := cmp.Or(c.checkFollowLimit(game), c.checkCreationRate()); refusal != nil {
		return refusal
	}
	refusal := c.askForSeat(ctx, game, command)
	if refusal == nil {
		c.account.creating.Reserve()
	}
	return refusal
}

// askForSeat forwards a command that may seat the player at one more game.
func (c *Client) askForSeat(ctx context.Context, game string, command protocol.Command) *protocol.Error {
	c.account.seating.Lock()
	defer c.account.seating.Unlock()
	crowded, err := c.crowded(ctx)
	if err != nil {
		return c.explain(ctx, err)
	}
	return c.ask(game, room.Request{Command: command, Crowded: crowded})
}

// ask waits for a room's verdict.
func (c *Client) ask(game string, request room.Request) *protocol.Error {
	request.From = follower{c}
	for r := c.firstRoom(game); r != nil; r = c.freshRoom(game) {
		if refusal, taken := r.Ask(request); taken {
			return refusal
		}
	}
	return room.Unavailable()
}

// post does not wait for the save, so that one connection's moves in many games
// share a commit.
func (c *Client) post(move *protocol.Move) {
	for r := c.firstRoom(move.Game); r != nil; r = c.freshRoom(move.Game) {
		if r.Post(room.Request{From: follower{c}, Command: move}) {
			return
		}
	}
	c.answer(move, "", room.Unavailable())
}

// bringTo makes the client follow a game that it did not ask for by id. If that
// fails it goes on trying.
func (c *Client) bringTo(game string) {
	if c.ask(game, room.Request{Command: &protocol.Watch{}}) != nil {
		c.drift(game)
	}
}

func (c *Client) firstRoom(game string) *room.Room {
	if c.home != nil && c.home.ID() == game {
		return c.home
	}
	if r := c.followedRoom(game); r != nil {
		return r
	}
	return c.freshRoom(game)
}

func (c *Client) freshRoom(game string) *room.Room {
	if c.home != nil {
		return nil
	}
	return c.hub.room(game, true)
}

func (c *Client) followedRoom(game string) *room.Room {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.followed[game]
}

func (c *Client) checkFollowLimit(game string) *protocol.Error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.followed[game] == nil && reached(len(c.followed), c.limits.Followed) {
		return protocol.Limited.Errorf("One connection can follow %d games. Leave one first.", c.limits.Followed)
	}
	return nil
}

// crowded reports whether the player has as many unfinished games as they may.
func (c *Client) crowded(ctx context.Context) (bool, error) {
	if c.limits.Unfinished == 0 {
		return false, nil
	}
	games, err := c.hub.config.Store.FindGames(ctx, Filter{Player: c.player().ID})
	return reached(len(games), c.limits.Unfinished), err
}

// explain turns an error into a refusal, and logs it if it is the store's.
func (c *Client) explain(ctx context.Context, err error) *protocol.Error {
	refusal := refusalFor(err)
	if refusal != nil && refusal.Code == protocol.Unavailable && ctx.Err() == nil {
		c.hub.config.Log.Warn("the store failed a command", "error", err)
	}
	return refusal
}

func reached(count, limit int) bool {
	return limit > 0 && count >= limit
}

// tooFast returns a refusal with the time until the limiter has a token.
func tooFast(limiter *rate.Limiter, advice string) *protocol.Error {
	seconds := (1 - limiter.Tokens()) / float64(limiter.Limit())
	return &protocol.Error{Code: protocol.Limited, Message: advice, RetryMs: max(1, int(math.Ceil(seconds*1000)))}
}

package hub

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// create saves a new game, or finds the one with the same key, and follows it.
func (c *Client) create(ctx context.Context, command *protocol.Create) (id string, err error) {
	c.account.seating.Lock()
	defer c.account.seating.Unlock()

	game, found, err := c.createdBefore(ctx, command.Key)
	if err == nil && !found {
		game, err = c.draft(ctx, command)
	}
	if err != nil {
		return "", err
	}
	if refusal := c.checkFollowLimit(game.ID); refusal != nil {
		return "", refusal
	}
	if !found {
		if err := c.saveCreated(ctx, game); err != nil {
			return "", err
		}
	}
	if refusal := c.ask(game.ID, room.Request{Command: &protocol.Watch{}}); refusal != nil {
		return "", refusal
	}
	c.hub.challengeBots(game)
	return game.ID, nil
}

func (c *Client) createdBefore(ctx context.Context, key string) (game room.Game, found bool, err error) {
	if key == "" {
		return room.Game{}, false, nil
	}
	ids, err := c.hub.config.Store.FindGames(ctx, Filter{Player: c.player().ID, Key: key})
	if err != nil || len(ids) == 0 {
		return room.Game{}, false, err
	}
	game, err = c.hub.config.Store.LoadGame(ctx, ids[0])
	return game, true, err
}

func (c *Client) draft(ctx context.Context, command *protocol.Create) (room.Game, error) {
	names := cmp.Or(command.Names, &protocol.Sides[string]{})
	x, err := c.seat(ctx, command.X, names.X)
	if err != nil {
		return room.Game{}, err
	}
	o, err := c.seat(ctx, command.O, names.O)
	if err != nil {
		return room.Game{}, err
	}
	seats := protocol.Sides[room.Seat]{X: x, O: o}
	if command.RandomSides {
		seats = drawSides(x, o)
	}
	return room.Start(room.Game{
		ID:       uuid.NewString(),
		Creator:  c.player().ID,
		Key:      command.Key,
		Seats:    seats,
		Public:   command.Public,
		Clock:    clockOf(command.Clock),
		MoveTime: time.Duration(command.MoveMs) * time.Millisecond,
		Pace:     time.Duration(*command.PaceMs) * time.Millisecond,
	}, command.Variant, command.Opening, time.Now())
}

func (c *Client) seat(ctx context.Context, wanted protocol.Seat, label string) (room.Seat, error) {
	name, bot := wanted.Bot()
	switch {
	case wanted == protocol.Me:
		return room.Seat{Player: c.player(), Taken: true, Label: label}, nil
	case !bot:
		return room.Seat{}, nil
	}
	for _, house := range c.hub.config.HouseBots {
		if house.Player.Name == name {
			return room.Seat{Player: house.Player, House: true}, nil
		}
	}
	connected, all := c.hub.ConnectedBots(ctx)
	if i := slices.IndexFunc(connected, func(p protocol.Player) bool { return p.Name == name }); i >= 0 {
		return room.Seat{Player: connected[i]}, nil
	}
	if !all {
		return room.Seat{}, room.Unavailable()
	}
	return room.Seat{}, protocol.NotFound.Errorf("No bot named %.40q is connected. GET /v1/bots lists those that are.", name)
}

func clockOf(wanted *protocol.Clock) protocol.Clock {
	if wanted == nil {
		return protocol.Clock{}
	}
	return *wanted
}

func drawSides(a, b room.Seat) protocol.Sides[room.Seat] {
	if rand.IntN(2) == 0 {
		a, b = b, a
	}
	return protocol.Sides[room.Seat]{X: a, O: b}
}

// saveCreated saves a game if the limits leave room for it.
func (c *Client) saveCreated(ctx context.Context, game room.Game) error {
	if err := c.checkMayStart(ctx); err != nil {
		return err
	}
	if c.limits.BetweenHouse > 0 && game.Seats.X.House && game.Seats.O.House {
		c.hub.houseSeating.Lock()
		defer c.hub.houseSeating.Unlock()
		running, err := c.hub.config.Store.FindGames(ctx, Filter{BetweenHouse: true})
		if err != nil {
			return err
		}
		if reached(len(running), c.limits.BetweenHouse) {
			return &protocol.Error{
				Code:    protocol.Limited,
				Message: "The house bots are playing as many games as they can. Watch one of those, or try again soon.",
				RetryMs: 5000,
			}
		}
	}
	c.account.creating.Reserve()
	return c.hub.config.Store.SaveGames(ctx, game)
}

func (c *Client) checkCreationRate() *protocol.Error {
	if c.limits.CreatedPerMinute == 0 || c.account.creating.Tokens() >= 1 {
		return nil
	}
	return tooFast(c.account.creating, "You are starting games too quickly. Wait a moment.")
}

func (c *Client) checkMayStart(ctx context.Context) error {
	if refusal := c.checkCreationRate(); refusal != nil {
		return refusal
	}
	crowded, err := c.crowded(ctx)
	if err == nil && crowded {
		return protocol.Limited.Errorf("You have %d unfinished games. Finish one or call one off first.", c.limits.Unfinished)
	}
	return err
}

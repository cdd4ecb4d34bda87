package hub

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// seek asks the hub for an opponent. The reply is nil if the client must wait.
type seek struct {
	seeker
	reply chan *Client
}

// seek returns the id of the match, if an opponent was waiting. The one who
// arrives second saves the game, so that the hub never waits for the store.
func (c *Client) seek(ctx context.Context, wanted terms) (id string, err error) {
	if refusal := c.checkFollowLimit(""); refusal != nil {
		return "", refusal
	}
	c.account.seating.Lock()
	defer c.account.seating.Unlock()
	if err := c.checkMayStart(ctx); err != nil {
		return "", err
	}
	strength, err := c.hub.config.Store.Strength(ctx, c.player().ID, wanted.Variant)
	if err != nil {
		return "", err
	}

	request := seek{seeker{c, wish{c.player(), wanted, strength, time.Now()}}, make(chan *Client, 1)}
	if !tell(c.hub, c.hub.seeks, request) {
		return "", room.Unavailable()
	}
	if opponent := <-request.reply; opponent != nil {
		return c.startMatch(ctx, opponent, wanted)
	}
	return "", nil
}

// matchLater starts the game of two who have both been waiting.
func (h *Hub) matchLater(ctx context.Context, one seeker, opponent *Client) {
	h.children.Go(func() {
		if _, err := one.client.startMatch(ctx, opponent, one.Terms); one.client.explain(ctx, err) != nil {
			one.client.outbox.close()
		}
	})
}

func (c *Client) startMatch(ctx context.Context, opponent *Client, agreed terms) (id string, err error) {
	opponent.account.creating.Reserve()
	if id, err = c.saveMatch(ctx, opponent.player(), agreed); err != nil {
		// The game may or may not exist. A new connection's welcome will tell.
		opponent.outbox.close()
		return "", err
	}
	opponent.bringTo(id)
	c.bringTo(id)
	return id, nil
}

func (c *Client) saveMatch(ctx context.Context, opponent protocol.Player, agreed terms) (id string, err error) {
	c.account.creating.Reserve()
	game, err := room.Start(room.Game{
		ID:      uuid.NewString(),
		Seats:   drawSides(room.Seat{Player: c.player(), Taken: true}, room.Seat{Player: opponent, Taken: true}),
		Public:  true,
		Matched: true,
		Rated:   true,
		Clock:   agreed.Clock,
	}, agreed.Variant, nil, time.Now())
	if err != nil {
		return "", err
	}
	return game.ID, c.hub.config.Store.SaveGames(ctx, game)
}

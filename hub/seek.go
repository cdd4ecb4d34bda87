package hub

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

// seek asks the hub for an opponent. The reply is nil if the client must wait.
type seek struct {
	client  *Client
	variant rules.Variant
	reply   chan *Client
}

// unseek ends a client's seek, or all of them if variant is zero.
type unseek struct {
	client  *Client
	variant rules.Variant
}

// seekers is who waits for each variant, longest first.
type seekers map[rules.Variant][]*Client

// match ends all the seeks of both connections if it finds an opponent.
func (s seekers) match(wanted seek) *Client {
	if wanted.client.outbox.isClosed() {
		return nil // its Close may already have ended its seeks
	}
	waiting := s[wanted.variant]
	for _, other := range waiting {
		if other.player().ID != wanted.client.player().ID && !other.outbox.isClosed() {
			s.remove(unseek{client: other})
			s.remove(unseek{client: wanted.client})
			return other
		}
	}
	if !slices.Contains(waiting, wanted.client) {
		s[wanted.variant] = append(waiting, wanted.client)
	}
	return nil
}

func (s seekers) remove(u unseek) {
	for variant, waiting := range s {
		if u.variant != variant && u.variant != (rules.Variant{}) {
			continue
		}
		s[variant] = slices.DeleteFunc(waiting, func(c *Client) bool { return c == u.client })
		if len(s[variant]) == 0 {
			delete(s, variant)
		}
	}
}

// seek returns the id of the match, if an opponent was waiting. The one who
// arrives second saves the game, so that the hub never waits for the store.
func (c *Client) seek(ctx context.Context, variant rules.Variant) (id string, err error) {
	if refusal := c.checkFollowLimit(""); refusal != nil {
		return "", refusal
	}
	c.account.seating.Lock()
	defer c.account.seating.Unlock()
	if err := c.checkMayStart(ctx); err != nil {
		return "", err
	}

	request := seek{c, variant, make(chan *Client, 1)}
	if !tell(c.hub, c.hub.seeks, request) {
		return "", room.Unavailable()
	}
	opponent := <-request.reply
	if opponent == nil {
		return "", nil
	}

	c.account.creating.Reserve()
	opponent.account.creating.Reserve()
	game, err := room.Start(room.Game{
		ID:      uuid.NewString(),
		Seats:   drawSides(room.Seat{Player: c.player(), Taken: true}, room.Seat{Player: opponent.player(), Taken: true}),
		Public:  true,
		Matched: true,
	}, variant, nil, time.Now())
	if err == nil {
		err = c.hub.config.Store.SaveGames(ctx, game)
	}
	if err != nil {
		// The game may or may not exist. A new connection's welcome will tell.
		opponent.outbox.close()
		return "", err
	}
	opponent.bringTo(game.ID)
	c.bringTo(game.ID)
	return game.ID, nil
}

package hub

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

// terms are what two seekers must both want.
type terms struct {
	variant rules.Variant
	clock   protocol.Clock
}

// seek asks the hub for an opponent. The reply is nil if the client must wait.
type seek struct {
	client *Client
	terms  terms
	reply  chan *Client
}

// unseek ends a client's seek, or all of them if terms is zero.
type unseek struct {
	client *Client
	terms  terms
}

// seekers is who waits on each set of terms, longest first.
type seekers map[terms][]*Client

// match ends all the seeks of both connections if it finds an opponent.
func (s seekers) match(wanted seek) *Client {
	if wanted.client.outbox.isClosed() {
		return nil // its Close may already have ended its seeks
	}
	waiting := s[wanted.terms]
	for _, other := range waiting {
		if other.player().ID != wanted.client.player().ID && !other.outbox.isClosed() {
			s.remove(unseek{client: other})
			s.remove(unseek{client: wanted.client})
			return other
		}
	}
	if !slices.Contains(waiting, wanted.client) {
		s[wanted.terms] = append(waiting, wanted.client)
	}
	return nil
}

func (s seekers) remove(u unseek) {
	for wanted, waiting := range s {
		if u.terms != wanted && u.terms != (terms{}) {
			continue
		}
		s[wanted] = slices.DeleteFunc(waiting, func(c *Client) bool { return c == u.client })
		if len(s[wanted]) == 0 {
			delete(s, wanted)
		}
	}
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

	request := seek{c, wanted, make(chan *Client, 1)}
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
		Clock:   wanted.clock,
	}, wanted.variant, nil, time.Now())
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

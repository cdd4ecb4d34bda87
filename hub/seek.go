package hub

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// seek asks the hub for an opponent. The reply is the zero seeker if the client must wait.
type seek struct {
	seeker
	reply chan seeker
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

	c.Heard(time.Now())
	request := seek{seeker{c, wish{c.player(), wanted, strength, time.Now()}}, make(chan seeker, 1)}
	if !tell(c.hub, c.hub.seeks, request) {
		return "", room.Unavailable()
	}
	if opponent := <-request.reply; opponent.client != nil {
		return c.hub.startMatch(ctx, request.seeker, opponent)
	}
	return "", nil
}

// matchWaiting starts the games of those who have all been waiting. It runs on
// the hub's goroutine.
func (h *Hub) matchWaiting(ctx context.Context, now time.Time) {
	for _, one := range h.seekers.all() {
		if opponent := h.seekers.match(one, now); opponent.client != nil {
			h.children.Go(func() {
				if _, err := h.startMatch(ctx, one, opponent); one.client.explain(ctx, err) != nil {
					one.client.outbox.close()
				}
			})
		}
	}
}

// startMatch settles two reserved seekers. It returns "" if either is busy.
func (h *Hub) startMatch(ctx context.Context, one, opponent seeker) (id string, err error) {
	oneBusy, opponentBusy := h.busy(ctx, one), h.busy(ctx, opponent)
	matched := !oneBusy && !opponentBusy
	if matched {
		opponent.client.account.creating.Reserve()
		id, err = one.client.saveMatch(ctx, opponent.client.player(), one.Terms)
	}
	tell(h, h.settled, []settlement{{one, matched, oneBusy}, {opponent, matched, opponentBusy}})
	if err != nil {
		// The game may or may not exist. A new connection's welcome will tell.
		opponent.client.outbox.close()
		return "", err
	}
	if matched {
		opponent.client.bringTo(id)
		one.client.bringTo(id)
	}
	return id, nil
}

// busy reports whether a person sits in a timed game, or might, if the store fails.
// A bot can play many at once.
func (h *Hub) busy(ctx context.Context, one seeker) bool {
	if one.Player.Bot {
		return false
	}
	ids, err := h.config.Store.FindGames(ctx, Filter{Player: one.Player.ID})
	return err != nil || slices.ContainsFunc(ids, func(id string) bool {
		game, err := h.config.Store.LoadGame(ctx, id)
		return err != nil || game.Occupies(one.Player.ID, one.Since, time.Now())
	})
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

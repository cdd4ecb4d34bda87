package hub

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	// pingInterval is how often a client is pinged while others depend on its being there.
	pingInterval = time.Second

	// maxSilence is how long such a client may say nothing and still count as there.
	maxSilence = 3 * time.Second
)

// Present reports whether the client is known to be there. It always is for an open
// session in this process, which has no pings.
func (s *Session) Present(now time.Time) bool {
	silence := now.Sub(s.hub.started) - time.Duration(s.heardAt.Load())
	return !s.outbox.Closed() && (silence < maxSilence || !s.outbox.Streams())
}

// AnyPresent reports whether any of the players has been heard from in the last 3 s, on
// any server. It pings them, so a caller that asks each second gets a current answer.
func (h *Hub) AnyPresent(ctx context.Context, players []string) bool {
	return h.AnyPresentLocally(players) || h.config.Node.AnyPresentRemotely(ctx, players)
}

// AnyPresentLocally is like AnyPresent, for this server alone.
func (h *Hub) AnyPresentLocally(players []string) (present bool) {
	for _, player := range players {
		for _, s := range h.SessionsOf(player) {
			s.outbox.Ping()
			present = present || s.Present(time.Now())
		}
	}
	return present
}

// occupied reports whether a person sits in a game that should keep them from one that they
// asked for at a time, or might if the store fails. A bot can play many at once.
func (h *Hub) occupied(ctx context.Context, player protocol.Player, asked time.Time) bool {
	if player.Bot {
		return false
	}
	ids, err := h.config.Store.UnfinishedGames(ctx, player.ID)
	return err != nil || slices.ContainsFunc(ids, func(id string) bool {
		g, err := h.config.Store.LoadGame(ctx, id)
		return err != nil || g.Occupies(player.ID, asked, time.Now())
	})
}

// watchRematchOffer withdraws a person's offer once they are silent or occupied, so that no
// game starts without them. The room ends the offer of one who leaves.
func watchRematchOffer(ctx context.Context, s *Session, id string, made time.Time) {
	for s.games.inbox(id) != nil && ctx.Err() == nil {
		s.outbox.Ping()
		wait.Sleep(ctx, pingInterval)
		g, err := s.hub.config.Store.LoadGame(ctx, id)
		if err != nil {
			continue
		}
		if len(g.Offers) == 0 {
			return
		}
		if !s.Present(time.Now()) || s.hub.occupied(ctx, s.Player(), made) {
			_ = s.games.forward(id, &protocol.Withdraw{Game: id, What: protocol.ProposeRematch}) // it may have just been answered
			return
		}
	}
}

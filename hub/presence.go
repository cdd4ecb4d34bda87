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

// present is always true of an open session in this process, which has no pings.
func (s *Session) present(now time.Time) bool {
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
		for _, s := range h.roster.sessionsOf(player) {
			s.outbox.Ping()
			present = present || s.present(time.Now())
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

// rematchOffer withdraws a person's offer once they are silent or occupied, so that no
// game starts without them. The room ends the offer of one who leaves.
type rematchOffer struct {
	session *Session
	game    string
	made    time.Time
}

func (o rematchOffer) run(ctx context.Context) {
	s := o.session
	for s.games.inbox(o.game) != nil && ctx.Err() == nil {
		s.outbox.Ping()
		wait.Sleep(ctx, pingInterval)
		g, err := s.hub.config.Store.LoadGame(ctx, o.game)
		if err != nil {
			continue
		}
		if len(g.Offers) == 0 {
			return
		}
		if !s.present(time.Now()) || s.hub.occupied(ctx, s.user.player(), o.made) {
			_ = s.games.forward(o.game, &protocol.Withdraw{Game: o.game, What: protocol.ProposeRematch}) // it may have just been answered
			return
		}
	}
}

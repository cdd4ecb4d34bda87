package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/room"
)

// Host implements [hub.Node]. It claims the game unless another node owns it, and then
// either runs its room or relays to the owner.
func (n *Node) Host(ctx context.Context, inbox *room.Inbox, runRoom func(context.Context, room.Ownership)) {
	term, now := n.term.Load(), time.Now()
	if !term.held() {
		inbox.Close(game.Unavailable())
		return
	}
	owner, takenAt, err := n.Store.ClaimGame(ctx, inbox.GameID(), now)
	switch {
	case errors.Is(err, game.ErrNotFound):
		inbox.Close(game.NotFound())
	case err != nil:
		n.claimWarning.Do(func() { n.Log.Warn("cannot find a game's owner", "game", game.ShortID(inbox.GameID()), "error", err) })
		inbox.Close(game.Unavailable())
	case owner != n.id:
		newRelay(inbox, n.openChannel(owner, inbox.Interrupt), n.Observer).run(ctx)
	default:
		if takenAt.Equal(now) {
			n.Observer.TookOver(1)
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(term.ctx, cancel)()
		ownership := room.Ownership{Since: term.began, Held: term.held}
		if takenAt.After(term.began) {
			ownership.Since = takenAt
		}
		runRoom(ctx, ownership)
	}
}

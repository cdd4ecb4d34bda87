package room

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// maxPaced bounds the moves that wait for the pace. Only one can be played; the
// rest are repeats. Past the bound they are refused.
const maxPaced = 8

// move plays a move, or holds it for the game's pace. It reports whether it has lent the room.
func (r *room) move(ctx context.Context, m *Message, from Follower, move *protocol.Move) (lent bool) {
	var changes []game.Change
	waiting := len(r.paced)
	refusal := r.guard(func() (refusal *protocol.Error) {
		now := time.Now()
		if refusal = r.catchUp(ctx, now); refusal == nil {
			changes, refusal = r.judge(m, from, move, now)
		}
		return refusal
	})
	switch {
	case len(r.paced) > waiting:
		return false
	case len(changes) == 0:
		m.Reply(refusal)
		return false
	}
	pending := &pendingMove{changes: changes, from: from, reply: m.Reply, arrived: m.arrived, held: m.held}
	if changes[0].Kind != game.Moved || r.audience.size() > maxFollowersForLoan { // they would hold up every save
		m.Reply(r.recovering(func() *protocol.Error {
			pending.err = r.config.Store.SaveGames(ctx, changes...)
			return r.afterMove(ctx, pending)
		}))
		return false
	}
	r.lend(ctx, pending)
	return true
}

// pendingMove is a legal move that has yet to be answered.
type pendingMove struct {
	changes []game.Change
	from    Follower
	reply   func(*protocol.Error)
	arrived time.Time
	held    time.Duration
	err     error // of its save
}

// afterMove is afterSave for a move.
func (r *room) afterMove(ctx context.Context, m *pendingMove) *protocol.Error {
	thought := min(m.arrived.Sub(r.game.TurnBegan), m.arrived.Sub(r.resumed))
	if refusal := r.afterSave(ctx, m.changes, m.err); refusal != nil {
		return refusal
	}
	r.config.Observer.Moved(Move{By: m.from.Player(), Thought: thought, Latency: time.Since(m.arrived) - m.held})
	return nil
}

// judge returns no change for a move that is refused, held or repeated.
func (r *room) judge(m *Message, from Follower, move *protocol.Move, now time.Time) ([]game.Change, *protocol.Error) {
	by := game.Actor{Moment: r.moment(now), Player: from.Player(), TurnShown: r.turnShown, Held: m.held}
	changes, err := game.Move(&r.game, &by, move)
	if early, ok := errors.AsType[game.TooEarly](err); ok {
		return nil, r.holdForPace(m, early.Until)
	}
	refusal, _ := errors.AsType[*protocol.Error](err)
	return changes, refusal
}

func (r *room) holdForPace(m *Message, until time.Time) *protocol.Error {
	if len(r.paced) == maxPaced {
		return protocol.Limited.Errorf("Your move is already waiting for the game's pace. Send it only once.")
	}
	r.paced, r.pacedDue = append(r.paced, *m), until
	return nil
}

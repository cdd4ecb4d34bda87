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

// move plays a move, or holds it for the game's pace.
func (r *room) move(ctx context.Context, m *Message, from Follower, move *protocol.Move) *protocol.Error {
	now := time.Now()
	if refusal := r.catchUp(ctx, now); refusal != nil {
		return refusal
	}
	changes, refusal := r.judge(m, from, move, now)
	if len(changes) == 0 {
		return refusal
	}
	thought := min(m.arrived.Sub(r.game.TurnBegan), m.arrived.Sub(r.resumed))
	if refusal := r.commit(ctx, changes); refusal != nil {
		return refusal
	}
	game.Recycle(changes)
	r.config.Observer.Moved(Move{By: from.Player(), Thought: thought, Latency: time.Since(m.arrived) - m.held})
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

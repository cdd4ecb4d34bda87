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
//
// For most moves it lends the room to the store's writer, which announces the move once
// that is saved. The room's goroutine then runs once for a move, and not twice.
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
	played := &playedMove{changes, from, m.Reply, m.arrived, m.held}
	if changes[0].Kind != game.Moved || len(r.audience.spectators) > largeAudience { // they would hold the writer up
		r.finish(ctx, played, r.config.Store.SaveGames(ctx, changes...))
		return false
	}
	r.loan.Add(1)
	r.config.Store.StartSaving(ctx, changes, func(err error) {
		defer r.loan.Done()
		r.finish(ctx, played, err)
		if now := time.Now(); r.needsReload || r.idle(now) || r.setAlarm(now) {
			r.inbox.Interrupt()
		}
	})
	return true
}

// playedMove is a legal move that is being saved.
type playedMove struct {
	changes []game.Change
	from    Follower
	reply   func(*protocol.Error)
	arrived time.Time
	held    time.Duration
}

// finish announces and answers a move, given the result of its save.
func (r *room) finish(ctx context.Context, m *playedMove, err error) {
	m.reply(r.recovering(func() *protocol.Error {
		thought := min(m.arrived.Sub(r.game.TurnBegan), m.arrived.Sub(r.resumed))
		if refusal := r.saved(ctx, m.changes, err); refusal != nil {
			return refusal
		}
		r.config.Observer.Moved(Move{By: m.from.Player(), Thought: thought, Latency: time.Since(m.arrived) - m.held})
		return nil
	}))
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

package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// maxPaced bounds the moves that wait for the pace. Only one can be played; the
// rest are repeats. Past the bound they are refused.
const maxPaced = 8

// serve answers a message, unless it is a move that must wait.
func (r *room) serve(ctx context.Context, m Message) {
	waiting := len(r.paced)
	refusal := r.guard(func() *protocol.Error { return r.handle(ctx, m, time.Now()) })
	if len(r.paced) == waiting {
		m.Reply(refusal)
	}
}

func (r *room) handle(ctx context.Context, m Message, now time.Time) *protocol.Error {
	switch request := m.Request.(type) {
	case Command:
		return r.handleCommand(ctx, m, request, now)
	case Resume:
		refusal := r.watch(ctx, request.From, now)
		if refusal == nil && r.game.Rematch != "" && r.game.ChangedAt.After(request.Since) {
			r.sendToRematch(request.From)
		}
		return refusal
	case Disconnect:
		playing := r.audience.player(request.From) != nil
		r.dismiss(request.From)
		if playing {
			r.endOutage(now)
		}
		return nil
	case Wake:
		return r.catchUp(ctx, now)
	case Reload:
		r.needsReload = true
		return r.catchUp(ctx, now)
	case Cancel:
		if refusal := r.catchUp(ctx, now); refusal != nil {
			return refusal
		}
		return r.commit(ctx, game.Cancel(&r.game, r.moment(now)))
	default:
		panic(fmt.Sprintf("there is no request %T", request))
	}
}

func (r *room) handleCommand(ctx context.Context, m Message, request Command, now time.Time) *protocol.Error {
	switch command := request.Command.(type) {
	case *protocol.Watch:
		return r.watch(ctx, request.From, now)
	case *protocol.Leave:
		r.dismiss(request.From)
		return nil
	case *protocol.Chat:
		r.chat(request.From, command.Text)
		return nil
	default:
		if refusal := r.catchUp(ctx, now); refusal != nil {
			return refusal
		}
		return r.step(ctx, m, request, now)
	}
}

// watch works while the store is away, since the game that the room has was saved.
func (r *room) watch(ctx context.Context, f Follower, now time.Time) *protocol.Error {
	refusal := r.catchUp(ctx, now)
	if refusal != nil && refusal.Code == protocol.NotFound {
		return refusal
	}
	r.admit(f)
	return nil
}

// step applies a command that may change the game.
func (r *room) step(ctx context.Context, m Message, request Command, now time.Time) *protocol.Error {
	by := game.Actor{Moment: r.moment(now), Player: request.From.Player(), AtGameLimit: request.AtGameLimit, TurnShown: r.turnShown, Held: m.held}
	changes, err := game.Step(&r.game, by, request.Command)
	if early, ok := errors.AsType[game.TooEarly](err); ok {
		return r.holdForPace(m, early.Until)
	}
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal
	}

	wasFollowing, turnBegan := r.audience.find(request.From) != nil, r.game.TurnBegan
	if refusal := r.commit(ctx, changes); refusal != nil {
		return refusal
	}
	if r.game.Budgets != nil && !r.game.TurnBegan.Equal(turnBegan) {
		r.turnShown = time.Now()
	}
	switch changed := len(changes) > 0; request.Command.(type) {
	case *protocol.Join:
		if !changed || !wasFollowing {
			r.admit(request.From)
		} else {
			r.sendHistory(request.From)
		}
	case *protocol.Offer, *protocol.Accept:
		if !wasFollowing && r.game.Rematch != "" {
			r.sendToRematch(request.From)
		} else if !wasFollowing && r.game.Status.Over() && len(r.game.Offers) > 0 {
			r.admit(request.From) // or their offer of a rematch would expire
		}
	case *protocol.Move:
		if changed {
			thought := min(m.arrived.Sub(turnBegan), m.arrived.Sub(r.resumed))
			r.config.Observer.Moved(Move{By: by.Player, Thought: thought, Latency: time.Since(m.arrived) - m.held})
		}
	}
	return nil
}

func (r *room) holdForPace(m Message, until time.Time) *protocol.Error {
	if len(r.paced) == maxPaced {
		return protocol.Limited.Errorf("Your move is already waiting for the game's pace. Send it only once.")
	}
	r.paced, r.pacedDue = append(r.paced, m), until
	return nil
}

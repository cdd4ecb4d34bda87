package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// serve sees to it that a message is answered. If it reports that the room is lent, the
// caller must reclaim it.
//
// A move's calls fit a stack of 4 KiB, and any more would double it in every room. So
// other requests take a path of their own, and large values are passed by pointer.
func (r *room) serve(ctx context.Context, m *Message) (lent bool) {
	if request, ok := m.Request.(Command); ok {
		if move, ok := request.Command.(*protocol.Move); ok {
			return r.move(ctx, m, request.From, move)
		}
	}
	m.Reply(r.guard(func() *protocol.Error { return r.handle(ctx, m.Request, time.Now()) }))
	return false
}

func (r *room) handle(ctx context.Context, request Request, now time.Time) *protocol.Error {
	switch request := request.(type) {
	case Command:
		return r.handleCommand(ctx, request, now)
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

func (r *room) handleCommand(ctx context.Context, request Command, now time.Time) *protocol.Error {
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
		return r.step(ctx, request, now)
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

// step applies a command that may change the game, other than a move.
func (r *room) step(ctx context.Context, request Command, now time.Time) *protocol.Error {
	by := game.Actor{Moment: r.moment(now), Player: request.From.Player(), AtGameLimit: request.AtGameLimit}
	changes, err := game.Step(&r.game, by, request.Command)
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal
	}

	wasFollowing := r.audience.find(request.From) != nil
	if refusal := r.commit(ctx, changes); refusal != nil {
		return refusal
	}
	switch request.Command.(type) {
	case *protocol.Join:
		if len(changes) == 0 || !wasFollowing {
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
	}
	return nil
}

package room

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// maxEarly bounds the moves that wait for the pace. Only one can be played; the
// rest are repeats. Past the bound they are refused.
const maxEarly = 8

// serve answers a request, unless it is a move that must wait.
func (r *Room) serve(ctx context.Context, request Request) {
	waiting := len(r.early)
	refusal := r.guard(func() *protocol.Error { return r.handle(ctx, request) })
	if len(r.early) == waiting {
		request.Answer(refusal)
	}
}

func (r *Room) handle(ctx context.Context, request Request) *protocol.Error {
	now := time.Now()
	switch command := request.Command.(type) {
	case nil:
		r.doubtful = !r.fresh
		if refusal := r.catchUp(ctx, now); refusal != nil || !request.CallOff {
			return refusal
		}
		return r.commit(ctx, callOff(&r.game, r.moment(now)))
	case *protocol.Leave:
		playing := r.audience.players[request.From] != nil
		r.dismiss(request.From, "")
		if request.CutOff && playing {
			r.resumeAt(now)
		}
		return nil
	case *protocol.Chat:
		r.audience.say(&r.game, request.From, command.Text)
		return nil
	case *protocol.Watch:
		// What the room has was saved, so it can be shown while the store is away.
		if refusal := r.catchUp(ctx, now); refusal != nil && refusal.Code == protocol.NotFound {
			return refusal
		}
		r.welcome(request.From)
		if since := request.LostSince; !since.IsZero() && r.game.Rematch != "" && r.game.ChangedAt.After(since) {
			r.dismiss(request.From, r.game.Rematch)
		}
		return nil
	default:
		if refusal := r.catchUp(ctx, now); refusal != nil {
			return refusal
		}
		return r.play(ctx, request, now)
	}
}

func (r *Room) play(ctx context.Context, request Request, now time.Time) *protocol.Error {
	result := step(&r.game, actor{r.moment(now), request.From.Player(), request.Crowded}, request.Command)
	switch {
	case result.refusal != nil:
		return result.refusal
	case !result.notBefore.IsZero():
		if len(r.early) == maxEarly {
			return protocol.Limited.Errorf("Your move is already waiting for the game's pace. Send it only once.")
		}
		r.early, r.earlyDue = append(r.early, request), result.notBefore
		return nil
	}

	wasFollowing, turnBegan := r.audience.find(request.From) != nil, r.game.TurnBegan
	if refusal := r.commit(ctx, result); refusal != nil {
		return refusal
	}
	switch changed := len(result.save) > 0; request.Command.(type) {
	case *protocol.Join:
		if !changed || !wasFollowing {
			r.welcome(request.From)
		}
	case *protocol.Offer, *protocol.Accept:
		if len(result.save) > 1 && !wasFollowing {
			request.From.Exit(r, r.game.Rematch)
		} else if r.game.Status.Over() && len(r.game.Offers) > 0 && !wasFollowing {
			r.welcome(request.From) // or their offer of a rematch would expire
		}
	case *protocol.Move:
		if changed {
			r.config.Observer.Moved(Move{
				By:      request.From.Player(),
				Thought: min(request.arrived.Sub(turnBegan), request.arrived.Sub(r.resumed)),
				Latency: time.Since(request.arrived) - request.held,
			})
		}
	}
	return nil
}

// welcome makes f a follower, if it is not one, and sends it the whole game.
func (r *Room) welcome(f Follower) {
	if f.Enter(r) {
		r.audience.add(f, &r.game)
		f.Deliver(r.update(r.encodedState()))
		r.releaseEntrants()
	}
	r.audience.noteAbsences(&r.game, time.Now())
}

// releaseEntrants spares a tournament's bots from leaving each game that ends.
func (r *Room) releaseEntrants() {
	if r.game.inTournament() && r.game.Status.Over() {
		for f := range r.audience.players {
			r.dismiss(f, "")
		}
	}
}

func (r *Room) dismiss(f Follower, next string) {
	r.audience.remove(f)
	r.audience.noteAbsences(&r.game, time.Now())
	f.Exit(r, next)
}

// announce adopts a game that is in the store, and tells the followers.
func (r *Room) announce(g *Game) {
	before := r.game
	r.game, r.state = *g, nil
	if g.Seats != before.Seats {
		r.audience.reseat(g)
	}
	r.audience.broadcast(r.update(r.encodedState()))
	if g.Status.Over() && !before.Status.Over() {
		r.releaseEntrants()
		r.config.Observer.Ended(*g)
	}
	if g.Rematch != before.Rematch {
		for _, f := range r.audience.all() {
			if !r.audience.find(f).house { // the new room starts its own
				r.dismiss(f, g.Rematch)
			}
		}
	}
}

func (r *Room) update(data []byte) Update {
	return Update{Game: r.id, Data: data, State: r.encodedState}
}

func (r *Room) encodedState() []byte {
	state := r.state
	if state == nil {
		state = encode(r.game.State(r.moment(time.Now())))
	}
	if !r.game.clockRuns() {
		r.state = state
	}
	return state
}

package room

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// admit makes f a follower, if it is not one, and sends it the whole game.
func (r *room) admit(f Follower) {
	entered := f.Enter(r.inbox)
	if entered {
		r.audience.add(f, &r.game)
		f.Deliver(r.update(r.encodedState()))
		r.sendHistory(f)
		r.dismissPlayersIfDone()
	}
	r.audience.noteAbsences(&r.game, time.Now())
}

func (r *room) dismiss(f Follower) {
	r.audience.remove(f, &r.game)
	f.Exit(r.inbox)
}

func (r *room) sendToRematch(f Follower) {
	r.audience.remove(f, &r.game)
	f.Redirect(r.inbox, r.game.Rematch)
}

// dismissPlayersIfDone spares them a leave for a game in which nothing more can happen.
func (r *room) dismissPlayersIfDone() {
	if r.game.Status.Over() && r.game.Policy.NoRematch {
		for _, m := range slices.Clone(r.audience.players) {
			r.dismiss(m.Follower)
		}
	}
}

// announce adopts a game that is in the store, and sends the followers all of it.
func (r *room) announce(g *game.Game) {
	seats, wasOver, rematch := r.game.Seats, r.game.Status.Over(), r.game.Rematch
	r.game = *g
	r.state = nil
	if g.Seats != seats {
		r.audience.reseat(g)
	}
	r.audience.broadcast(r.update(r.encodedState()))
	if g.Status.Over() && !wasOver {
		r.dismissPlayersIfDone()
		r.config.Observer.Ended(*g)
	}
	if g.Rematch != rematch {
		for _, m := range r.audience.all() {
			if !m.house { // the new room starts its own
				r.sendToRematch(m.Follower)
			}
		}
	}
}

func (r *room) update(data []byte) delivery.Update {
	return delivery.Update{Game: r.inbox.game, Data: data, State: r.encodedState}
}

func (r *room) encodedState() []byte {
	if r.state != nil {
		return r.state
	}
	state := r.game.State(r.moment(time.Now()))
	encoded := encode(state)
	if !state.ClockRuns && state.FirstMoveMs == 0 { // or else it changes with time
		r.state = encoded
	}
	return encoded
}

// encode cannot fail: events hold only strings, integers and lists of them.
func encode(event protocol.Event) []byte {
	data, err := protocol.EncodeEvent(event)
	if err != nil {
		panic(err)
	}
	return data
}

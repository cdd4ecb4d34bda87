package cluster

import (
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// relay implements [room.Relay]. It stands for all of this node's followers of a
// game, so each change crosses the network once however many they are.
type relay struct {
	room     *room.Room
	channel  *channel
	observer Observer

	serial     uint64 // of the last call or follower
	unanswered map[uint64]room.Request
	members    map[room.Follower]*member
	numbered   map[uint64]*member
	mirror     mirror
}

// member is a follower, or one who waits for an answer.
type member struct {
	room.Follower
	number  uint64
	follows bool
	calls   int
}

func newRelay(r *room.Room, c *channel, observer Observer) *relay {
	return &relay{
		room: r, channel: c, observer: observer,
		unanswered: map[uint64]room.Request{}, members: map[room.Follower]*member{}, numbered: map[uint64]*member{},
	}
}

func (r *relay) News() <-chan struct{} { return r.channel.news }
func (r *relay) Idle() bool            { return len(r.members) == 0 && len(r.unanswered) == 0 }

func (r *relay) Forward(request room.Request) {
	r.serial++
	c := &call{Number: r.serial, Game: r.room.ID(), Crowded: request.Crowded, CallOff: request.CallOff, LostSince: request.LostSince}
	if f := request.From; f != nil {
		if r.members[f] == nil {
			r.members[f] = &member{Follower: f, number: r.serial}
			r.numbered[r.serial] = r.members[f]
		}
		r.members[f].calls++
		c.Follower, c.Player, c.LagMs = r.members[f].number, f.Player(), f.Lag().Milliseconds()
		c.Command = encodeCommand(request.Command, c.Game)
	}
	r.unanswered[c.Number] = request
	r.channel.send(item{Call: c})
	r.observer.Relayed()
}

func (r *relay) Hear() bool {
	items, open := r.channel.take()
	for _, it := range items {
		switch {
		case it.Update != nil:
			r.deliver(it.Update)
		case it.Verdict != nil:
			r.answer(it.Verdict.Call, it.Verdict.Refusal)
		case it.Enter != nil:
			r.enter(r.numbered[it.Enter.Follower])
		case it.Exit != nil:
			r.exit(r.numbered[it.Exit.Follower], it.Exit.Next)
		}
	}
	return open
}

func (r *relay) Close() {
	r.channel.close()
	for _, m := range r.members {
		if m.follows {
			r.exit(m, r.room.ID())
		}
	}
	for number := range r.unanswered {
		r.answer(number, room.Unavailable())
	}
}

func (r *relay) deliver(u *update) {
	if u.Kind == room.Change {
		r.mirror.take(u.Event)
	}
	update := room.Update{Game: r.room.ID(), Data: u.Event, Kind: u.Kind, State: r.mirror.encode, ToAll: u.To == nil}
	for _, number := range u.To {
		if m := r.numbered[number]; m != nil {
			m.Deliver(update)
		}
	}
	if !update.ToAll {
		return
	}
	for _, update.Unhurried = range []bool{false, true} { // players first
		for _, m := range r.members {
			if m.follows && r.mirror.seats(m.Player().ID) != update.Unhurried {
				m.Deliver(update)
			}
		}
	}
}

func (r *relay) answer(number uint64, refusal *protocol.Error) {
	request := r.unanswered[number]
	delete(r.unanswered, number)
	request.Answer(refusal)
	if m := r.members[request.From]; m != nil {
		m.calls--
		r.forgetIfDone(m)
	}
}

func (r *relay) enter(m *member) {
	if m == nil {
		return
	}
	if m.follows = m.Enter(r.room); !m.follows { // it has closed meanwhile
		r.Forward(room.Request{From: m.Follower, Command: &protocol.Leave{}})
	}
}

func (r *relay) exit(m *member, next string) {
	if m != nil {
		m.follows = false
		m.Exit(r.room, next)
		r.forgetIfDone(m)
	}
}

func (r *relay) forgetIfDone(m *member) {
	if !m.follows && m.calls == 0 {
		delete(r.members, m.Follower)
		delete(r.numbered, m.number)
	}
}

// encodeCommand names the game in the commands that a hub makes up, which lack it.
func encodeCommand(command protocol.Command, game string) []byte {
	switch command.(type) {
	case *protocol.Watch:
		command = &protocol.Watch{Game: game}
	case *protocol.Leave:
		command = &protocol.Leave{Game: game}
	}
	data, _ := protocol.EncodeCommand(command) // it was decoded from JSON
	return data
}

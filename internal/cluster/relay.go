package cluster

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// relay serves the inbox of a game that another node owns. It stands for all of this
// node's followers of the game, so each change crosses the network once however many
// they are.
type relay struct {
	inbox    *room.Inbox
	channel  *channel
	observer Observer

	serial     uint64 // of the last call or follower
	unanswered map[uint64]pendingCall
	members    map[room.Follower]*member
	numbered   map[uint64]*member
	mirror     mirror
}

type pendingCall struct {
	reply func(*protocol.Error)
	from  *member // nil for a request of the server's own
}

// member is a follower, or one who waits for an answer.
type member struct {
	room.Follower
	number  uint64
	follows bool
	calls   int
}

func newRelay(inbox *room.Inbox, c *channel, observer Observer) *relay {
	return &relay{
		inbox: inbox, channel: c, observer: observer,
		unanswered: map[uint64]pendingCall{}, members: map[room.Follower]*member{}, numbered: map[uint64]*member{},
	}
}

// run returns when ctx or the channel ends, or when nobody follows or waits for an answer.
// It keeps the promises of [room.Run].
func (r *relay) run(ctx context.Context) {
	defer r.close()
	defer context.AfterFunc(ctx, r.inbox.Interrupt)()
	for done := false; !done && ctx.Err() == nil; {
		m, ok := r.inbox.Next()
		if ok {
			r.forward(m)
		}
		items, open := r.channel.take()
		for _, it := range items {
			r.receive(it)
		}
		idle := len(r.members) == 0 && len(r.unanswered) == 0
		done = !open || idle && r.inbox.CloseIfEmpty()
	}
}

func (r *relay) close() {
	r.channel.close()
	r.inbox.Close(game.Unavailable())
	for number := range r.numbered {
		r.exit(number, func(f room.Follower) { f.Lost(r.inbox) })
	}
	for number := range r.unanswered {
		r.answer(number, game.Unavailable())
	}
}

func (r *relay) forward(m room.Message) {
	r.serial++
	c, from := callOf(m.Request)
	c.Number, c.Game = r.serial, r.inbox.GameID()
	if from != nil {
		if r.members[from] == nil {
			r.members[from] = &member{Follower: from, number: r.serial}
			r.numbered[r.serial] = r.members[from]
		}
		r.members[from].calls++
		c.Follower, c.Player, c.LagMs = r.members[from].number, from.Player(), from.Lag().Milliseconds()
	}
	r.unanswered[c.Number] = pendingCall{m.Reply, r.members[from]}
	r.channel.send(item{Call: c})
	r.observer.Relayed()
}

func (r *relay) receive(it item) {
	switch {
	case it.Update != nil:
		r.deliver(it.Update)
	case it.Verdict != nil:
		r.answer(it.Verdict.Call, it.Verdict.Refusal)
	case it.Enter != 0:
		r.enter(r.numbered[it.Enter])
	case it.Exit != 0:
		r.exit(it.Exit, func(f room.Follower) { f.Exit(r.inbox) })
	case it.Lost != 0:
		r.exit(it.Lost, func(f room.Follower) { f.Lost(r.inbox) })
	case it.Redirect != nil:
		if m := r.numbered[it.Redirect.Follower]; m != nil {
			m.follows = true // the one who agreed to the rematch need not have followed
		}
		r.exit(it.Redirect.Follower, func(f room.Follower) { f.Redirect(r.inbox, it.Redirect.Rematch) })
	}
}

func (r *relay) deliver(u *update) {
	if u.Kind == delivery.Change {
		r.mirror.apply(u.Event)
	}
	update := delivery.Update{Game: r.inbox.GameID(), Data: u.Event, Kind: u.Kind, State: r.mirror.encode, Broadcast: u.To == nil}
	for _, number := range u.To {
		if m := r.numbered[number]; m != nil {
			m.Deliver(update)
		}
	}
	if !update.Broadcast {
		return
	}
	for _, update.Delayed = range []bool{false, true} { // players first
		for _, m := range r.members {
			if m.follows && r.mirror.seats(m.Player().ID) != update.Delayed {
				m.Deliver(update)
			}
		}
	}
}

func (r *relay) answer(number uint64, refusal *protocol.Error) {
	c, known := r.unanswered[number]
	if !known {
		return
	}
	delete(r.unanswered, number)
	c.reply(refusal)
	if c.from != nil {
		c.from.calls--
		r.forgetIfDone(c.from)
	}
}

func (r *relay) enter(m *member) {
	if m == nil {
		return
	}
	m.follows = m.Enter(r.inbox)
	if !m.follows { // it has closed meanwhile
		leave := room.Command{From: m.Follower, Command: &protocol.Leave{Game: r.inbox.GameID()}}
		r.forward(room.Message{Request: leave, Reply: room.Ignore})
	}
}

// exit tells a member that it no longer follows, if it does.
func (r *relay) exit(number uint64, tell func(room.Follower)) {
	if m := r.numbered[number]; m != nil && m.follows {
		m.follows = false
		tell(m.Follower)
		r.forgetIfDone(m)
	}
}

func (r *relay) forgetIfDone(m *member) {
	if !m.follows && m.calls == 0 {
		delete(r.members, m.Follower)
		delete(r.numbered, m.number)
	}
}

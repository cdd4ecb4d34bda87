package cluster

import (
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// guests is the owner's end of a channel: another node's followers of one game.
// To the room each is a follower like any other.
type guests struct {
	channel *channel
	pass    func(game string, request room.Request)

	mu        sync.Mutex
	byNumber  map[uint64]*guest
	closed    bool
	broadcast *byte // the data of the last update that went to all
}

// guest implements [room.Follower]. Its fields are guarded by its party.
type guest struct {
	party  *guests
	number uint64
	player protocol.Player
	lag    time.Duration
	room   *room.Room // that it follows, or nil
	calls  int
}

func newGuests(c *channel, pass func(string, room.Request)) *guests {
	return &guests{channel: c, pass: pass, byNumber: map[uint64]*guest{}}
}

// serve passes calls on, in order, until the channel ends.
func (p *guests) serve() {
	open := true
	defer func() { p.close(!open) }()
	for open {
		<-p.channel.news
		var items []item
		items, open = p.channel.take()
		for _, it := range items {
			if it.Call == nil {
				return
			}
			p.call(it.Call)
		}
	}
}

func (p *guests) call(c *call) {
	var from *guest
	request := room.Request{Crowded: c.Crowded, CallOff: c.CallOff, LostSince: c.LostSince, Reply: func(refusal *protocol.Error) {
		p.channel.send(item{Verdict: &verdict{c.Number, refusal}})
		if from != nil {
			p.change(from, func() { from.calls-- })
		}
	}}
	if c.Follower != 0 {
		var err error
		if request.Command, err = protocol.DecodeCommand(c.Command); err != nil {
			request.Answer(protocol.BadRequest.Errorf("%v", err))
			return
		}
		from = p.admit(c)
		request.From = from
	}
	p.pass(c.Game, request)
}

func (p *guests) admit(c *call) *guest {
	p.mu.Lock()
	defer p.mu.Unlock()
	g := p.byNumber[c.Follower]
	if g == nil {
		g = &guest{party: p, number: c.Follower}
		p.byNumber[c.Follower] = g
	}
	g.player, g.lag = c.Player, time.Duration(c.LagMs)*time.Millisecond
	g.calls++
	return g
}

// change forgets a guest that it leaves with nothing to hear.
func (p *guests) change(g *guest, change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if change(); g.room == nil && g.calls == 0 && p.byNumber[g.number] == g {
		delete(p.byNumber, g.number)
	}
}

func (p *guests) close(lost bool) {
	p.channel.close()
	p.mu.Lock()
	p.closed = true
	leaving := map[*guest]*room.Room{}
	for _, g := range p.byNumber {
		if g.room != nil {
			leaving[g] = g.room
		}
	}
	p.mu.Unlock()
	for g, r := range leaving {
		r.Post(room.Request{From: g, Command: &protocol.Leave{}, CutOff: lost})
	}
}

func (g *guest) Player() protocol.Player {
	g.party.mu.Lock()
	defer g.party.mu.Unlock()
	return g.player
}

func (g *guest) Lag() time.Duration {
	g.party.mu.Lock()
	defer g.party.mu.Unlock()
	return g.lag
}

// Answer is only for the Leave of a guest whose channel has closed.
func (g *guest) Answer(protocol.Command, *protocol.Error) {}

func (g *guest) Deliver(u room.Update) {
	p := g.party
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case !u.ToAll:
		p.channel.send(item{Update: &update{To: []uint64{g.number}, Kind: u.Kind, Event: u.Data}})
	case p.broadcast != &u.Data[0]:
		p.broadcast = &u.Data[0]
		p.channel.send(item{Update: &update{Kind: u.Kind, Event: u.Data}})
	}
}

func (g *guest) Enter(r *room.Room) (entered bool) {
	g.party.change(g, func() {
		if entered = !g.party.closed; entered {
			g.room = r
			g.party.channel.send(item{Enter: &passage{Follower: g.number}})
		}
	})
	return entered
}

func (g *guest) Exit(_ *room.Room, next string) {
	g.party.change(g, func() {
		g.room = nil
		g.party.channel.send(item{Exit: &passage{g.number, next}})
	})
}

package cluster

import (
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// remoteFollowers is the owner's end of a channel: another node's followers of one game.
type remoteFollowers struct {
	channel *channel
	hub     *hub.Hub
	news    wait.Signal // the channel has something to take

	mu            sync.Mutex
	byNumber      map[uint64]*remoteFollower
	closed        bool
	lastBroadcast *byte // the data of the last update that went to all
}

// remoteFollower implements [room.Follower]. Its fields are guarded by its group.
type remoteFollower struct {
	group  *remoteFollowers
	number uint64
	player protocol.Player
	lag    time.Duration
	inbox  *room.Inbox // of the room that it follows, or nil
	calls  int
}

// serve passes calls on, in order, until the channel ends.
func (g *remoteFollowers) serve() {
	for {
		<-g.news
		items, open := g.channel.take()
		for _, it := range items {
			if it.Close {
				g.close(func(f room.Follower) room.Request { return room.Command{From: f, Command: &protocol.Leave{}} })
				return
			}
			if it.Call != nil {
				g.call(it.Call)
			}
		}
		if !open {
			g.close(func(f room.Follower) room.Request { return room.Disconnect{From: f} })
			return
		}
	}
}

func (g *remoteFollowers) call(c *call) {
	from := g.admit(c)
	reply := func(refusal *protocol.Error) {
		g.channel.send(item{Verdict: &verdict{c.Number, refusal}})
		from.change(func() { from.calls-- })
	}
	request, err := c.request(from)
	if err != nil {
		reply(protocol.BadRequest.Errorf("%v", err))
		return
	}
	g.hub.Send(c.Game, room.Message{Request: request, Reply: reply})
}

// admit returns the follower that a call is from. The number 0 stands for the other
// node itself, which never follows.
func (g *remoteFollowers) admit(c *call) *remoteFollower {
	g.mu.Lock()
	defer g.mu.Unlock()
	f := g.byNumber[c.Follower]
	if f == nil {
		f = &remoteFollower{group: g, number: c.Follower}
		g.byNumber[c.Follower] = f
	}
	f.player, f.lag = c.Player, time.Duration(c.LagMs)*time.Millisecond
	f.calls++
	return f
}

// close sends each follower's room the request that takes it out.
func (g *remoteFollowers) close(leave func(room.Follower) room.Request) {
	g.channel.close()
	g.mu.Lock()
	g.closed = true
	following := map[*remoteFollower]*room.Inbox{}
	for _, f := range g.byNumber {
		if f.inbox != nil {
			following[f] = f.inbox
		}
	}
	g.mu.Unlock()
	for f, inbox := range following {
		inbox.Post(room.Message{Request: leave(f), Reply: room.Ignore})
	}
}

// change forgets the follower if it then neither follows nor waits for an answer.
func (f *remoteFollower) change(change func()) {
	g := f.group
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
	if f.inbox == nil && f.calls == 0 && g.byNumber[f.number] == f {
		delete(g.byNumber, f.number)
	}
}

func (f *remoteFollower) Player() protocol.Player {
	f.group.mu.Lock()
	defer f.group.mu.Unlock()
	return f.player
}

func (f *remoteFollower) Lag() time.Duration {
	f.group.mu.Lock()
	defer f.group.mu.Unlock()
	return f.lag
}

// Deliver sends a broadcast once for the whole group.
func (f *remoteFollower) Deliver(u delivery.Update) {
	g := f.group
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case !u.Broadcast:
		g.channel.send(item{Update: &update{To: []uint64{f.number}, Kind: u.Kind, Event: u.Data}})
	case g.lastBroadcast != &u.Data[0]:
		g.lastBroadcast = &u.Data[0]
		g.channel.send(item{Update: &update{Kind: u.Kind, Event: u.Data}})
	}
}

func (f *remoteFollower) Enter(inbox *room.Inbox) (entered bool) {
	f.change(func() {
		entered = !f.group.closed
		if entered {
			f.inbox = inbox
			f.group.channel.send(item{Enter: f.number})
		}
	})
	return entered
}

func (f *remoteFollower) Exit(*room.Inbox) { f.exit(item{Exit: f.number}) }
func (f *remoteFollower) Lost(*room.Inbox) { f.exit(item{Lost: f.number}) }

func (f *remoteFollower) Redirect(_ *room.Inbox, rematch string) {
	f.exit(item{Redirect: &redirect{f.number, rematch}})
}

func (f *remoteFollower) exit(it item) {
	f.change(func() {
		f.inbox = nil
		f.group.channel.send(it)
	})
}

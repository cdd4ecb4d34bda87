package hub

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// router gets messages to rooms.
type router interface {
	// send sees to it that the message is answered, whether or not it finds a room.
	send(id string, m room.Message)
}

// ask waits for a room's verdict. Any error is a [*protocol.Error].
func ask(rooms router, id string, request room.Request) error {
	verdict := make(chan *protocol.Error, 1)
	rooms.send(id, room.Message{Request: request, Reply: func(refusal *protocol.Error) { verdict <- refusal }})
	if refusal := <-verdict; refusal != nil {
		return refusal
	}
	return nil
}

// directory is the rooms that are awake. send and lookUp are for any goroutine, and the
// other methods for the hub's.
type directory struct {
	hub        *Hub
	roomConfig room.Config

	lookups chan lookup
	wakeups chan wakeup
	ended   chan *room.Inbox

	inboxes map[string]*room.Inbox // by game
}

// lookup asks for a game's inbox. The reply is nil if its room is asleep.
type lookup struct {
	game  string
	reply chan *room.Inbox
}

// wakeup starts a room with its first message. If the room is awake already, the reply
// is its inbox, and the message is left to the sender.
type wakeup struct {
	lookup
	first room.Message
}

func newDirectory(h *Hub) *directory {
	return &directory{
		hub: h,
		roomConfig: room.Config{
			Store: h.config.Store, Observer: h.config.Observer, Log: h.config.Log, Pauses: &h.pauses, Loaded: h.startHouseBots,
		},
		lookups: make(chan lookup), wakeups: make(chan wakeup), ended: make(chan *room.Inbox), inboxes: map[string]*room.Inbox{},
	}
}

// send tries again if the room that it finds falls asleep first.
func (d *directory) send(id string, m room.Message) {
	for sent := false; !sent; {
		w := wakeup{lookup{id, make(chan *room.Inbox, 1)}, m}
		running := tell(d.hub, d.wakeups, w)
		if !running {
			m.Reply(game.Unavailable())
			return
		}
		inbox := <-w.reply
		sent = inbox == nil || inbox.Post(m)
	}
}

// lookUp returns nil if the room is asleep.
func (d *directory) lookUp(id string) *room.Inbox {
	l := lookup{id, make(chan *room.Inbox, 1)}
	running := tell(d.hub, d.lookups, l)
	if !running {
		return nil
	}
	return <-l.reply
}

func (d *directory) awake(id string) *room.Inbox {
	if inbox := d.inboxes[id]; inbox != nil && !inbox.Closed() {
		return inbox
	}
	return nil
}

func (d *directory) wake(ctx context.Context, w wakeup) (alreadyAwake *room.Inbox) {
	if inbox := d.awake(w.game); inbox != nil {
		return inbox
	}
	inbox := room.NewInbox(w.game, w.first)
	d.inboxes[w.game] = inbox
	d.hub.config.Observer.RoomsAwake(len(d.inboxes))
	d.hub.children.Go(func() {
		d.hub.config.Node.Host(ctx, inbox, func(ctx context.Context, owner room.Ownership) {
			room.Run(ctx, &d.roomConfig, inbox, owner)
		})
		tell(d.hub, d.ended, inbox)
	})
	return nil
}

func (d *directory) remove(inbox *room.Inbox) {
	if d.inboxes[inbox.GameID()] == inbox {
		delete(d.inboxes, inbox.GameID())
		d.hub.config.Observer.RoomsAwake(len(d.inboxes))
	}
}

func (d *directory) interruptAll() {
	for _, inbox := range d.inboxes {
		inbox.Interrupt()
	}
}

package hub

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/pause"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// Hub is the meeting place of a server's clients and rooms. Its methods may be called
// concurrently.
type Hub struct {
	config  Config
	started time.Time
	roster  *roster
	rooms   *directory
	matches *matchmaker
	writers *delivery.WriterPool
	pauses  pause.Detector

	// houseSeating is held from counting the games between house bots to saving one more.
	houseSeating sync.Mutex

	tasks    chan func(context.Context) // work that outlasts the call that began it, and ends with the hub at the latest
	sweepNow wait.Signal
	stopped  chan struct{}  // closed when Run no longer takes messages
	children sync.WaitGroup // rooms, house bots and all else that Run starts
}

// New returns a hub, which serves its clients while Run is running.
func New(config Config) *Hub {
	h := &Hub{
		config:   config,
		started:  time.Now(),
		roster:   &roster{users: map[string]*user{}, limits: config.Limits},
		writers:  delivery.NewWriterPool(),
		tasks:    make(chan func(context.Context)),
		sweepNow: wait.NewSignal(),
		stopped:  make(chan struct{}),
	}
	h.rooms, h.matches = newDirectory(h), &matchmaker{hub: h, requests: make(chan matchRequest)}
	return h
}

// Run serves until ctx ends, and returns once every room and bot has.
func (h *Hub) Run(ctx context.Context) {
	defer h.writers.Wait()
	defer h.children.Wait()
	defer close(h.stopped)
	resumed := wait.NewSignal()
	h.children.Go(func() { h.pauses.Run(ctx, resumed.Notify) })
	h.children.Go(func() { h.sweep(ctx) })
	for {
		select {
		case <-ctx.Done():
			return
		case l := <-h.rooms.lookups:
			l.reply <- h.rooms.awake(l.game)
		case w := <-h.rooms.wakeups:
			w.reply <- h.rooms.wake(ctx, w)
		case inbox := <-h.rooms.ended:
			h.rooms.remove(inbox)
		case <-resumed:
			h.rooms.interruptAll()
		case task := <-h.tasks:
			h.children.Go(func() { task(ctx) })
		case request := <-h.matches.requests:
			h.matches.handle(ctx, request)
		case <-h.matches.ticks:
			h.matches.onTick(ctx)
		}
	}
}

// tell hands a message to the hub's goroutine, and reports false if that has stopped.
func tell[T any](h *Hub, channel chan<- T, message T) bool {
	select {
	case channel <- message:
		return true
	case <-h.stopped:
		return false
	}
}

// State returns a stored game as clients see it now.
func (h *Hub) State(g game.Game) *protocol.State {
	m := game.Moment{Now: time.Now(), Resumed: h.started}
	paused := h.pauses.LastEnded(m.Now)
	if paused.After(m.Resumed) {
		m.Resumed = paused
	}
	return g.State(m)
}

// Send gives a message to a game's room, which it wakes if need be.
func (h *Hub) Send(id string, m room.Message) {
	h.rooms.send(id, m)
}

// Begin gets a stored game under way for which no client has asked: it wakes
// the room, challenges the bots that have yet to sit down, and shows it to its people.
func (h *Hub) Begin(g game.Game) error {
	if err := ask(h.rooms, g.ID, room.Wake{}); err != nil {
		return err
	}
	h.challengeBots(g)
	h.seatPeople(g)
	return nil
}

// Cancel ends a game without a result, unless it is over.
func (h *Hub) Cancel(id string) error {
	return ask(h.rooms, id, room.Cancel{})
}

// Reload has those of the games that are awake on this server read the store again.
func (h *Hub) Reload(ids []string) {
	for _, id := range ids {
		inbox := h.rooms.lookUp(id)
		if inbox != nil {
			inbox.Post(room.Message{Request: room.Reload{}, Reply: room.Ignore})
		}
	}
}

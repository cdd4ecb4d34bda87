package hub

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// sweepInterval bounds how long an expired game that nobody opens stays listed.
const sweepInterval = time.Minute

// wakingAtOnce keeps the store busy, and a long backlog from filling memory.
const wakingAtOnce = 16

// Hub is the meeting place of a server's clients and rooms.
type Hub struct {
	config     Config
	roomConfig room.Config
	roster     roster
	couriers   *couriers

	// houseSeating is held from counting the games between house bots to saving
	// one more.
	houseSeating sync.Mutex

	lookups chan lookup
	ended   chan *room.Room
	seeks   chan seek
	unseeks chan unseek
	drifts  chan *drift
	rivals  chan rivals
	offers  chan seekOffer
	settled chan []settlement
	resweep chan struct{} // holds a token if the sweep should not wait
	stopped chan struct{} // closed when Run no longer reads the channels above

	children sync.WaitGroup // rooms, house bots and the sweeper

	// Owned by Run.
	rooms   map[string]*room.Room
	seekers seekers
}

// lookup asks for a game's room. The reply is nil if the room is asleep and
// wake is false.
type lookup struct {
	game  string
	wake  bool
	reply chan *room.Room
}

// New returns a hub, which serves its clients while Run is running.
func New(config Config) *Hub {
	h := &Hub{
		config:   config,
		roster:   roster{accounts: map[string]*account{}, limits: config.Limits},
		couriers: newCouriers(),
		lookups:  make(chan lookup),
		ended:    make(chan *room.Room),
		seeks:    make(chan seek),
		unseeks:  make(chan unseek),
		drifts:   make(chan *drift),
		rivals:   make(chan rivals),
		offers:   make(chan seekOffer),
		settled:  make(chan []settlement),
		resweep:  make(chan struct{}, 1),
		stopped:  make(chan struct{}),
		rooms:    map[string]*room.Room{},
		seekers:  seekers{map[terms][]seeker{}, map[string]bool{}},
	}
	h.roomConfig = room.Config{
		Store:    config.Store,
		Log:      config.Log,
		Started:  time.Now(),
		Loaded:   h.seatHouseBots,
		Observer: config.Observer,
		Cluster:  config.Cluster,
	}
	return h
}

// Run serves until ctx ends, and returns once every room and bot has.
func (h *Hub) Run(ctx context.Context) {
	defer h.couriers.working.Wait()
	defer h.children.Wait()
	defer close(h.stopped)
	h.children.Go(func() { h.sweep(ctx) })
	paused := make(chan struct{}, 1)
	h.children.Go(func() { h.roomConfig.Pauses.Run(ctx, func() { signal(paused) }) })
	var widening <-chan time.Time // nil while nobody seeks
	for {
		if widening == nil && len(h.seekers.waiting) > 0 {
			widening = time.After(time.Second)
		}
		select {
		case <-ctx.Done():
			return
		case now := <-widening:
			widening = nil
			h.matchWaiting(ctx, now)
			for _, one := range h.seekers.all() {
				one.client.outbox.ping()
			}
			h.advertise(h.seekers.all()...)
		case <-paused:
			for _, r := range h.rooms {
				r.Nudge()
			}
		case l := <-h.lookups:
			l.reply <- h.find(ctx, l)
		case r := <-h.ended:
			if h.rooms[r.ID()] == r {
				delete(h.rooms, r.ID())
				h.config.Observer.RoomsAwake(len(h.rooms))
			}
		case s := <-h.seeks:
			opponent := h.seekers.add(s.seeker)
			if s.reply <- opponent; opponent.client == nil {
				h.advertise(s.seeker)
			}
		case d := <-h.drifts:
			h.children.Go(func() { d.run(ctx) })
		case r := <-h.rivals:
			h.court(ctx, r)
		case o := <-h.offers:
			o.reply <- h.seekers.take(o.Wanted, time.Now())
		case results := <-h.settled:
			for _, result := range results {
				h.seekers.settle(result, time.Now())
			}
			if !results[0].matched {
				h.matchWaiting(ctx, time.Now())
			}
		case u := <-h.unseeks:
			h.seekers.remove(u)
		}
	}
}

// State returns a stored game as clients see it now.
func (h *Hub) State(game room.Game) *protocol.State {
	now := time.Now()
	return game.State(room.Moment{Now: now, Resumed: h.roomConfig.Resumed(now)})
}

func (h *Hub) find(ctx context.Context, l lookup) *room.Room {
	if r := h.rooms[l.game]; r != nil && !r.Closed() {
		return r
	}
	if !l.wake {
		return nil
	}
	r := room.New(l.game, &h.roomConfig)
	h.rooms[l.game] = r
	h.config.Observer.RoomsAwake(len(h.rooms))
	h.children.Go(func() {
		r.Run(ctx)
		tell(h, h.ended, r)
	})
	return r
}

// tell hands a message to the hub's goroutine, unless that has stopped.
func tell[T any](h *Hub, channel chan<- T, message T) bool {
	select {
	case channel <- message:
		return true
	case <-h.stopped:
		return false
	}
}

// room returns a game's room, or nil if the hub has stopped. A room that this
// wakes waits for its first request, so the caller must send it one.
func (h *Hub) room(game string, wake bool) *room.Room {
	l := lookup{game, wake, make(chan *room.Room, 1)}
	if !tell(h, h.lookups, l) {
		return nil
	}
	return <-l.reply
}

// sweep wakes the games that need a room although nobody has asked for them:
// those that have expired, and after a restart those with a timer or a bot.
func (h *Hub) sweep(ctx context.Context) {
	for retry := time.Second; ; {
		pause := sweepInterval
		if h.wakeDueGames(ctx) {
			retry = time.Second
		} else {
			pause, retry = retry, min(2*retry, sweepInterval)
		}
		h.roster.forgetAbsent()
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		case <-h.resweep:
			h.repeatAllChallenges(ctx)
		}
	}
}

func (h *Hub) wakeDueGames(ctx context.Context) (ok bool) {
	due, err := h.config.Store.FindGames(ctx, Filter{DueBy: time.Now()})
	var waking errgroup.Group
	waking.SetLimit(wakingAtOnce)
	for _, game := range due {
		if h.room(game, false) == nil {
			waking.Go(func() error {
				if refusal := h.ask(game, room.Request{}); refusal != nil {
					return refusal
				}
				return nil
			})
		}
	}
	err = cmp.Or(err, waking.Wait())
	if err != nil && ctx.Err() == nil {
		h.config.Log.Warn("cannot wake the games that are due", "error", err)
	}
	return err == nil
}

// sleep reports whether it slept for all of d before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

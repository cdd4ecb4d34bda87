package room

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/pause"
	"github.com/tictactoe/tictactoe/protocol"
)

// The errors of a [Store] that are no fault of its own.
var (
	ErrNotFound = errors.New("not found")
	ErrConflict = errors.New("the stored game is not the one that was changed")
)

// Store keeps games. Its methods may be called concurrently.
type Store interface {
	// LoadGame returns a game as it was last saved, or ErrNotFound.
	LoadGame(ctx context.Context, id string) (Game, error)

	// SaveGames commits all of the games or none. Each must be new, with a Seq
	// of 1, or one Seq ahead of its stored self; otherwise it is ErrConflict.
	// After any other error the games may or may not have been committed.
	SaveGames(ctx context.Context, games ...Game) error

	// Ready returns nil if a save could be expected to work.
	Ready(ctx context.Context) error
}

// Observer hears of what has been saved and announced. Its methods are called
// concurrently, and must not wait.
type Observer interface {
	Moved(Move)
	Ended(Game)
}

// Move is who moved, and how long it took.
type Move struct {
	By      protocol.Player
	Thought time.Duration // from the start of the turn to the move's arrival
	Latency time.Duration // from there to its broadcast, but for the game's pace
}

// Config is what all the rooms of a server share.
type Config struct {
	Store   Store
	Log     *slog.Logger
	Started time.Time // timers that were running before this get a fresh start

	Pauses pause.Detector // whose Run must call [Room.Nudge] on every room

	// Loaded is called once a room has its game. It must not wait for the room.
	// ctx ends when the room does.
	Loaded func(ctx context.Context, room *Room, game Game)

	Observer Observer
	Cluster  Cluster // nil for a lone server

	lastWarning atomic.Int64 // in Unix seconds; an outage fails every room at once
}

// Room is the goroutine that owns one game while anyone has need of it.
type Room struct {
	id     string
	config *Config
	inbox  inbox

	// Owned by Run.
	game     Game
	state    []byte // game, encoded; nil until needed, and while a clock runs
	audience audience
	early    []Request // moves that wait for the game's pace
	earlyDue time.Time
	fresh    bool        // game has only just been read
	doubtful bool        // the store may not hold what game does
	retryAt  time.Time   // when to try the store again after a failure
	resumed  time.Time   // when the last outage ended
	held     func() bool // as in Claim, or nil
	giveUp   func()      // ends a room of a cluster, so that the next one claims afresh
}

// New returns a room for the game with this id. It loads the game when it gets
// its first request.
func New(id string, config *Config) *Room {
	return &Room{
		id:       id,
		config:   config,
		inbox:    inbox{requests: make(chan Request, inboxSize)},
		audience: newAudience(),
		resumed:  config.Started,
	}
}

// ID returns the id of the room's game.
func (r *Room) ID() string {
	return r.id
}

// Closed reports whether the room takes no more requests. It never waits.
func (r *Room) Closed() bool {
	return r.inbox.isClosed()
}

// Post queues a request, whose verdict goes to its sender. It waits while the
// queue is full. If the room has closed, it does nothing and returns false.
func (r *Room) Post(request Request) bool {
	return r.inbox.put(request)
}

// Nudge has the room look at its timers again. It never waits.
func (r *Room) Nudge() {
	r.inbox.nudge()
}

// Resumed returns when the last outage of the whole server ended.
func (c *Config) Resumed(now time.Time) time.Time {
	if ended := c.Pauses.LastEnded(now); ended.After(c.Started) {
		return ended
	}
	return c.Started
}

// Ask is like Post, but waits for the verdict and returns it. Any event that
// the request caused has been delivered by then.
func (r *Room) Ask(request Request) (refusal *protocol.Error, taken bool) {
	verdict := make(chan *protocol.Error, 1)
	request.Reply = func(refusal *protocol.Error) { verdict <- refusal }
	if !r.inbox.put(request) {
		return nil, false
	}
	return <-verdict, true
}

// Run serves requests until ctx ends or the game has no need of a room. Every
// request that was taken has been answered when it returns.
func (r *Room) Run(ctx context.Context) {
	refusal := Unavailable()
	select {
	case <-ctx.Done():
	case first := <-r.inbox.requests:
		for first.arrived.IsZero() { // a nudge
			first = <-r.inbox.requests
		}
		r.inbox.taken()
		if failure := r.live(ctx, first); failure != nil {
			refusal = failure
			first.Answer(failure)
		}
	}
	if ctx.Err() == nil { // any who are left follow a game that this node has lost
		for _, f := range r.audience.all() {
			f.Exit(r, r.id)
		}
	}
	r.inbox.close(refusal)
	for _, request := range r.early {
		request.Answer(refusal)
	}
}

// live returns a refusal, for the first request too, if the room cannot open.
func (r *Room) live(ctx context.Context, first Request) *protocol.Error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	switch claim, failure := r.claim(ctx); {
	case failure != nil:
		return failure
	case claim.Relay != nil:
		r.relay(ctx, claim.Relay, first)
		return nil
	case claim.Term != nil:
		defer context.AfterFunc(claim.Term, cancel)()
		r.held, r.giveUp, r.resumed = claim.Held, cancel, claim.Resumed
	}
	if failure := r.guard(func() *protocol.Error { return r.open(ctx) }); failure != nil {
		return failure
	}
	r.fresh = true
	r.serve(ctx, first)
	r.fresh = false
	r.loop(ctx)
	return nil
}

// loop waits on its inbox alone, which costs half of a select with a timer. Most
// requests only put the deadline off, so the alarm is left to ring early.
func (r *Room) loop(ctx context.Context) {
	defer context.AfterFunc(ctx, r.inbox.nudge)()
	alarm, set := time.AfterFunc(math.MaxInt64, r.inbox.nudge), time.Time{}
	defer alarm.Stop()
	for ctx.Err() == nil && (!r.idle() || !r.inbox.closeIfEmpty()) {
		now := time.Now()
		r.resumeAt(r.config.Resumed(now))
		at := r.nextAlarm()
		switch {
		case at.IsZero():
		case !now.Before(at):
			if r.onAlarm(ctx); r.inbox.isEmpty() {
				continue
			}
		case !now.Before(set) || at.Before(set):
			alarm.Reset(at.Sub(now))
			set = at
		}
		if request, ok := r.inbox.next(); ok {
			r.serve(ctx, request)
		}
	}
}

// resumeAt notes the end of an outage, and shows the clock that it has set back.
func (r *Room) resumeAt(ended time.Time) {
	if !ended.After(r.resumed) {
		return
	}
	r.resumed = ended
	if r.game.clockRuns() && (r.held == nil || r.held()) {
		r.audience.broadcast(r.update(r.encodedState()))
	}
}

func (r *Room) moment(now time.Time) Moment {
	m := Moment{Now: now, Resumed: r.resumed, awaySince: r.audience.awaySince, cameBack: r.audience.cameBack}
	if r.game.hasClock() || r.game.MoveTime > 0 {
		m.lag = r.audience.lagOf(r.game.Seats.Of(r.game.turn()))
	}
	return m
}

func (r *Room) idle() bool {
	return r.audience.people == 0 && len(r.early) == 0 && !r.game.busy() && !time.Now().Before(r.lingerUntil())
}

// lingerUntil keeps an empty matched game awake until both players can be claimed
// against. Absences are not saved, so a room that wakes can take that for granted.
func (r *Room) lingerUntil() time.Time {
	if !r.game.Matched || r.game.Status != protocol.Play || r.audience.people > 0 {
		return time.Time{}
	}
	since := r.audience.awaySince
	if since.O.After(since.X) {
		return since.O.Add(claimAfter)
	}
	return since.X.Add(claimAfter)
}

func (r *Room) nextAlarm() time.Time {
	next, _ := r.game.deadline(r.moment(time.Time{}))
	if next.IsZero() {
		next = r.game.offerExpiry(r.moment(time.Time{}))
	}
	if r.doubtful {
		next = r.retryAt
	}
	linger := r.lingerUntil()
	if r.game.busy() || len(r.early) > 0 {
		linger = time.Time{} // it may have passed, and the room stays regardless
	}
	for _, at := range [...]time.Time{r.earlyDue, r.audience.presenceDue(), linger} {
		if next.IsZero() || !at.IsZero() && at.Before(next) {
			next = at
		}
	}
	return next
}

func (r *Room) onAlarm(ctx context.Context) {
	now := time.Now()
	reached := func(at time.Time) bool { return !at.IsZero() && !now.Before(at) }
	if reached(r.earlyDue) {
		early := r.early
		r.early, r.earlyDue = nil, time.Time{}
		for _, request := range early {
			request.held = now.Sub(request.arrived)
			r.serve(ctx, request)
		}
	}
	// Nobody waits on this: a failure is logged, and sets the next alarm.
	_ = r.guard(func() *protocol.Error {
		if reached(r.audience.presenceDue()) {
			r.audience.sendPresence(&r.game, now)
		}
		if r.doubtful && !reached(r.retryAt) {
			return nil
		}
		return r.catchUp(ctx, now)
	})
}

// guard turns a panic into a reload of this one room.
func (r *Room) guard(work func() *protocol.Error) (refusal *protocol.Error) {
	defer func() {
		if cause := recover(); cause != nil {
			r.config.Log.Error("room panicked", "game", ShortID(r.id), "cause", cause, "stack", string(debug.Stack()))
			refusal = r.doubt()
		}
	}()
	if r.held != nil && !r.held() {
		return Unavailable()
	}
	return work()
}

package room

import (
	"context"
	"math"
	"runtime/debug"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// room is the state of [Run].
type room struct {
	config *Config
	inbox  *Inbox
	owner  Ownership
	stop   context.CancelFunc
	loan   loan

	game     game.Game
	state    []byte // game, encoded; nil until needed, and while a clock runs
	audience audience
	history  []protocol.ChatLine // the players'
	resumed  time.Time           // when the last outage ended

	turnShown time.Time // when followers were told of the turn, in a game with budgets

	reportedAttendance Attendance

	paced    []Message // moves that wait for the game's pace
	pacedDue time.Time

	timer   *time.Timer // interrupts the inbox
	timerAt time.Time

	needsReload bool      // the store may not hold what game does
	retryAt     time.Time // when to try the store again after a failure
}

// Run serves an inbox until parent ends or the game has no need of a room. When it returns,
// the inbox is closed and every message has been answered. Any followers that were left
// have been told that the room is lost.
func Run(parent context.Context, config *Config, inbox *Inbox, owner Ownership) {
	ctx, stop := context.WithCancel(parent)
	defer stop()
	defer context.AfterFunc(parent, func() { // on ctx, it would cost each room a map and a channel
		stop()
		inbox.Interrupt()
	})()
	r := &room{config: config, inbox: inbox, owner: owner, stop: stop, resumed: owner.Since}
	refusal := r.guard(func() *protocol.Error { return r.load(ctx) })
	if refusal == nil {
		r.loop(ctx)
		refusal = game.Unavailable()
	}
	r.close(refusal)
}

func (r *room) close(refusal *protocol.Error) {
	r.inbox.Close(refusal)
	for _, m := range r.paced {
		m.Reply(refusal)
	}
	for _, m := range r.audience.all() {
		m.Lost(r.inbox)
	}
}

// loop waits with few frames on its stack, so that the runtime can shrink that to 4 KiB.
func (r *room) loop(ctx context.Context) {
	r.timer = time.AfterFunc(math.MaxInt64, r.inbox.Interrupt)
	defer r.timer.Stop()
	defer r.reportAttendance(Deserted)
	lent := false
	for lent || r.prepareToWait(ctx) {
		m, ok := r.inbox.Next()
		r.reclaim(ctx)
		lent = false
		switch {
		case !ok:
			r.endOutage(r.config.Pauses.LastEnded(time.Now()))
		case ctx.Err() != nil:
			m.Reply(game.Unavailable())
		default:
			lent = r.serve(ctx, &m)
		}
	}
}

// prepareToWait does what is due, and reports false if the room should end.
func (r *room) prepareToWait(ctx context.Context) bool {
	for ctx.Err() == nil {
		r.reportAttendance(r.attendance())
		now := time.Now()
		if r.idle(now) {
			closed := r.inbox.CloseIfEmpty()
			if closed {
				return false
			}
		}
		due := r.setAlarm(now)
		if !due {
			return true
		}
		r.onAlarm(ctx)
		if !r.inbox.empty() {
			return true
		}
	}
	return false
}

// setAlarm sets the timer for the next alarm, unless that is due. It resets the timer only
// to bring it forward. Most requests put the alarm off, and an early one costs less than a
// reset for each.
func (r *room) setAlarm(now time.Time) (due bool) {
	switch alarm := r.nextAlarm(); {
	case alarm.IsZero():
	case !now.Before(alarm):
		return true
	case !now.Before(r.timerAt) || alarm.Before(r.timerAt):
		r.timer.Reset(alarm.Sub(now))
		r.timerAt = alarm
	}
	return false
}

func (r *room) moment(now time.Time) game.Moment {
	m := game.Moment{Now: now, Resumed: r.resumed, Absences: &r.audience.absences}
	if r.game.Timed() {
		m.Lag = r.audience.lagOf(r.game.Seats.Of(r.game.Turn()))
	}
	return m
}

// endOutage notes when an outage ended, and shows the clock that this sets back.
func (r *room) endOutage(at time.Time) {
	if !at.After(r.resumed) {
		return
	}
	r.resumed = at
	r.audience.presenceChanged = r.audience.presenceChanged || r.game.Policy.Claimable
	if r.game.ClockRuns() && r.owner.Held() {
		r.audience.broadcast(r.update(r.encodedState()))
	}
}

func (r *room) idle(now time.Time) bool {
	return r.audience.people == 0 && len(r.paced) == 0 && !r.game.NeedsRoom() && !now.Before(r.lingerUntil())
}

// lingerUntil keeps an empty room for what is not saved: the players' chat, and their
// absences. A new room takes those to be long enough for a claim.
func (r *room) lingerUntil() time.Time {
	switch left := r.audience.absences.LastLeft(); {
	case r.audience.people > 0:
		return time.Time{}
	case len(r.history) > 0 && r.game.Rematch == "":
		return left.Add(chatLifetime)
	case r.game.Policy.Claimable && r.game.Status == protocol.Play:
		return left.Add(game.ClaimAfter)
	default:
		return time.Time{}
	}
}

// nextAlarm returns when the room next has something to do unasked, or the zero time.
func (r *room) nextAlarm() time.Time {
	next := r.game.NextDeadline(r.moment(time.Time{}))
	if r.needsReload {
		next = r.retryAt
	}
	linger := r.lingerUntil()
	if r.game.NeedsRoom() || len(r.paced) > 0 {
		linger = time.Time{} // it may have passed, and the room stays regardless
	}
	for _, at := range [...]time.Time{r.pacedDue, r.audience.presenceDue(), linger} {
		if next.IsZero() || !at.IsZero() && at.Before(next) {
			next = at
		}
	}
	return next
}

func (r *room) onAlarm(ctx context.Context) {
	now := time.Now()
	reached := func(at time.Time) bool { return !at.IsZero() && !now.Before(at) }
	if reached(r.pacedDue) {
		due := r.paced
		r.paced, r.pacedDue = nil, time.Time{}
		for _, m := range due {
			m.held = now.Sub(m.arrived)
			r.serve(ctx, &m)
			r.reclaim(ctx)
		}
	}
	// Nobody waits on this: a failure is logged, and sets the next alarm.
	_ = r.guard(func() *protocol.Error {
		if reached(r.audience.presenceDue()) {
			r.audience.sendPresence(&r.game, r.moment(now))
		}
		if r.needsReload && !reached(r.retryAt) {
			return nil
		}
		return r.catchUp(ctx, now)
	})
}

// guard is like recovering, but does no work for a game that this server may have lost.
func (r *room) guard(work func() *protocol.Error) *protocol.Error {
	if !r.owner.Held() {
		return game.Unavailable()
	}
	return r.recovering(work)
}

// recovering turns a panic into a reload of this one room.
func (r *room) recovering(work func() *protocol.Error) (refusal *protocol.Error) {
	defer func() {
		if cause := recover(); cause != nil {
			r.config.Log.Error("room panicked", "game", game.ShortID(r.inbox.game), "cause", cause, "stack", string(debug.Stack()))
			refusal = r.beginOutage()
		}
	}()
	return work()
}

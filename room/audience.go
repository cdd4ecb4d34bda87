package room

import (
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	presenceInterval = time.Second
	largeAudience    = 100 // spectators
)

// audience is a room's followers.
type audience struct {
	players, spectators map[Follower]*member
	people              int // followers other than house bots

	absences game.Absences

	presenceChanged bool
	presenceSent    time.Time
}

type member struct {
	house        bool
	lastPresence presence // the last that was sent to it
}

// presence is a [protocol.Presence] that stays equal while only time passes.
type presence struct {
	protocol.Presence
	claimableAt time.Time
}

func newAudience() audience {
	return audience{players: map[Follower]*member{}, spectators: map[Follower]*member{}}
}

func (a *audience) find(f Follower) *member {
	if m := a.players[f]; m != nil {
		return m
	}
	return a.spectators[f]
}

func (a *audience) add(f Follower, g *game.Game) {
	a.presenceChanged = true
	if m := a.find(f); m != nil {
		m.lastPresence = presence{}
		return
	}
	m, group := &member{}, a.spectators
	if side := g.SideOf(f.Player().ID); side != rules.Empty {
		m.house, group = g.Seats.Of(side).House, a.players
	}
	group[f] = m
	if !m.house {
		a.people++
	}
}

func (a *audience) remove(f Follower, g *game.Game) {
	if m := a.find(f); m != nil && !m.house {
		a.people--
	}
	delete(a.players, f)
	delete(a.spectators, f)
	a.presenceChanged = true
	a.noteAbsences(g, time.Now())
}

// reseat moves the connections of whoever has just sat down among the players.
func (a *audience) reseat(g *game.Game) {
	for f, m := range a.spectators {
		if g.SideOf(f.Player().ID) != rules.Empty {
			a.players[f] = m
			delete(a.spectators, f)
		}
	}
	a.presenceChanged = true
	a.noteAbsences(g, time.Now())
}

// noteAbsences must follow each change of the followers or the seats.
func (a *audience) noteAbsences(g *game.Game, now time.Time) {
	for _, side := range [...]rules.Mark{rules.X, rules.O} {
		seat := g.Seats.Of(side)
		switch away, wasAway := seat.Taken && !a.online(seat), !a.absences.AwaySince.Of(side).IsZero(); {
		case away && !wasAway:
			a.absences.AwaySince = a.absences.AwaySince.With(side, now)
		case wasAway && !away:
			a.absences.AwaySince, a.absences.CameBack = a.absences.AwaySince.With(side, time.Time{}), a.absences.CameBack.With(side, now)
		}
	}
}

// lagOf returns the longest round trip to the connections of a seat's player.
func (a *audience) lagOf(seat game.Seat) (lag time.Duration) {
	for f := range a.players {
		if seat.TakenBy(f.Player().ID) {
			lag = max(lag, f.Lag())
		}
	}
	return lag
}

// all returns the followers, players first.
func (a *audience) all() []Follower {
	return slices.AppendSeq(slices.Collect(maps.Keys(a.players)), maps.Keys(a.spectators))
}

func (a *audience) broadcast(update delivery.Update) {
	update.Broadcast = true
	for f := range a.players {
		f.Deliver(update)
	}
	if len(a.spectators) > largeAudience {
		runtime.Gosched() // on a busy core, the players' writes would wait for this loop
	}
	update.Delayed = true
	for f := range a.spectators {
		f.Deliver(update)
	}
}

// presenceDue returns when to call sendPresence, or the zero time for never.
func (a *audience) presenceDue() time.Time {
	if !a.presenceChanged {
		return time.Time{}
	}
	return a.presenceSent.Add(presenceInterval)
}

// sendPresence tells who is here to each follower that does not know it.
func (a *audience) sendPresence(g *game.Game, at game.Moment) {
	a.presenceChanged = false
	event := protocol.Presence{
		Game:       g.ID,
		Online:     protocol.Sides[bool]{X: a.online(g.Seats.X), O: a.online(g.Seats.O)},
		Spectators: len(a.spectators),
	}
	current := presence{event, g.ClaimableAt(at)}
	if !current.claimableAt.IsZero() {
		wait := max(0, current.claimableAt.Sub(at.Now))
		event.ClaimMs = new(int((wait + time.Millisecond - 1) / time.Millisecond))
	}
	update := delivery.Update{Game: g.ID, Data: encode(&event), Kind: delivery.Presence}
	for _, f := range a.all() {
		if m := a.find(f); m.lastPresence != current {
			m.lastPresence, a.presenceSent = current, at.Now
			f.Deliver(update)
		}
	}
}

func (a *audience) online(seat game.Seat) bool {
	for f := range a.players {
		if seat.TakenBy(f.Player().ID) {
			return true
		}
	}
	return seat.House && seat.Taken // a house bot is always there
}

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
	players    []*member            // each move reads these few, which a map would make slower
	spectators map[Follower]*member // nil until the first
	people     int                  // followers other than house bots

	absences game.Absences

	presenceChanged bool
	presenceSent    time.Time
}

type member struct {
	Follower
	player       string // the id
	house        bool
	lastPresence presence // the last that was sent to it
}

// presence is a [protocol.Presence] that stays equal while only time passes.
type presence struct {
	protocol.Presence
	claimableAt time.Time
}

func (a *audience) size() int { return len(a.players) + len(a.spectators) }

// player returns nil unless f follows as a player.
func (a *audience) player(f Follower) *member {
	for _, m := range a.players {
		if m.Follower == f {
			return m
		}
	}
	return nil
}

func (a *audience) find(f Follower) *member {
	if m := a.player(f); m != nil {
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
	m := &member{Follower: f, player: f.Player().ID}
	switch side := g.SideOf(m.player); {
	case side != rules.Empty:
		m.house, a.players = g.Seats.Of(side).House, append(a.players, m)
	case a.spectators == nil:
		a.spectators = map[Follower]*member{f: m}
	default:
		a.spectators[f] = m
	}
	if !m.house {
		a.people++
	}
}

func (a *audience) remove(f Follower, g *game.Game) {
	if m := a.find(f); m != nil && !m.house {
		a.people--
	}
	a.players = slices.DeleteFunc(a.players, func(m *member) bool { return m.Follower == f })
	delete(a.spectators, f)
	a.presenceChanged = true
	a.noteAbsences(g, time.Now())
}

// reseat moves the connections of whoever has just sat down among the players.
func (a *audience) reseat(g *game.Game) {
	for f, m := range a.spectators {
		if g.SideOf(m.player) != rules.Empty {
			a.players = append(a.players, m)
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
		a.absences.Note(side, seat.Taken && !a.online(seat), now)
	}
}

// lagOf returns the longest round trip to the connections of a seat's player.
func (a *audience) lagOf(seat game.Seat) (lag time.Duration) {
	for _, m := range a.players {
		if seat.TakenBy(m.player) {
			lag = max(lag, m.Lag())
		}
	}
	return lag
}

// all returns a list of the followers, players first, that stays as it is when they leave.
func (a *audience) all() []*member {
	return slices.AppendSeq(slices.Clone(a.players), maps.Values(a.spectators))
}

func (a *audience) broadcast(update delivery.Update) {
	update.Broadcast = true
	for _, m := range a.players {
		m.Deliver(update)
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
	for _, m := range a.all() {
		if m.lastPresence != current {
			m.lastPresence, a.presenceSent = current, at.Now
			m.Deliver(update)
		}
	}
}

func (a *audience) online(seat game.Seat) bool {
	for _, m := range a.players {
		if seat.TakenBy(m.player) {
			return true
		}
	}
	return seat.House && seat.Taken // a house bot is always there
}

package room

import (
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	presenceInterval = time.Second
	crowd            = 100 // spectators
)

// Follower is a connection, as a room sees it. A room calls these methods from
// its own goroutine, so none may wait for the client.
type Follower interface {
	// Player returns who is connected. The ID is "" if they are anonymous.
	Player() protocol.Player

	// Lag returns the measured round trip to the client.
	Lag() time.Duration

	// Deliver queues an event of a game that is followed.
	Deliver(Update)

	// Answer queues the verdict on a command that was given to [Room.Post].
	Answer(command protocol.Command, refusal *protocol.Error)

	// Enter notes that the room is followed, or reports false if the connection
	// has closed. After true, it must send a Leave when it closes.
	Enter(*Room) bool

	// Exit notes that the room is no longer followed. If next is a game's id,
	// the connection follows that game instead. If that is the room's own game, the
	// room is lost, and the connection must find the game's new one.
	Exit(room *Room, next string)
}

// Update is an event of one game, encoded once for all its followers.
type Update struct {
	Game string
	Data []byte // shared: never written to
	Kind Kind

	// ToAll is set if every follower gets the update.
	ToAll bool

	// Unhurried is for a spectator, and may wait a moment for the updates after it.
	Unhurried bool

	// State encodes the whole game, for a follower that has fallen behind. It
	// may be called only during Deliver.
	State func() []byte
}

// Kind says what may become of an update that a follower is slow to take.
type Kind uint8

// The kinds of update.
const (
	Change   Kind = iota // State can stand for any number of them
	Presence             // the latest can
	Chat                 // it can be dropped
)

// audience is a room's followers.
type audience struct {
	players, spectators map[Follower]*member
	people              int // followers other than house bots

	awaySince, cameBack protocol.Sides[time.Time] // as in Moment

	presenceChanged bool
	presenceSent    time.Time
}

type member struct {
	house bool
	told  protocol.Presence // the last that was sent to it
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

func (a *audience) add(f Follower, g *Game) {
	a.presenceChanged = true
	if m := a.find(f); m != nil {
		m.told = protocol.Presence{}
		return
	}
	m, group := &member{}, a.spectators
	if side := g.sideOf(f.Player().ID); side != rules.Empty {
		m.house, group = g.Seats.Of(side).House, a.players
	}
	group[f] = m
	if !m.house {
		a.people++
	}
}

func (a *audience) remove(f Follower) {
	if m := a.find(f); m != nil && !m.house {
		a.people--
	}
	delete(a.players, f)
	delete(a.spectators, f)
	a.presenceChanged = true
}

// reseat moves the connections of whoever has just sat down among the players.
func (a *audience) reseat(g *Game) {
	for f, m := range a.spectators {
		if g.sideOf(f.Player().ID) != rules.Empty {
			a.players[f] = m
			delete(a.spectators, f)
		}
	}
	a.presenceChanged = true
}

// noteAbsences must follow each change of the followers or the seats.
func (a *audience) noteAbsences(g *Game, now time.Time) {
	for _, side := range sides {
		seat := g.Seats.Of(side)
		switch away, wasAway := seat.Taken && !a.online(seat), !a.awaySince.Of(side).IsZero(); {
		case away && !wasAway:
			a.awaySince = a.awaySince.With(side, now)
		case wasAway && !away:
			a.awaySince, a.cameBack = a.awaySince.With(side, time.Time{}), a.cameBack.With(side, now)
		}
	}
}

// lagOf returns the longest round trip to the connections of a seat's player.
func (a *audience) lagOf(seat Seat) (lag time.Duration) {
	for f := range a.players {
		if seat.takenBy(f.Player().ID) {
			lag = max(lag, f.Lag())
		}
	}
	return lag
}

// all returns the followers, players first.
func (a *audience) all() []Follower {
	return slices.AppendSeq(slices.Collect(maps.Keys(a.players)), maps.Keys(a.spectators))
}

func (a *audience) broadcast(update Update) {
	update.ToAll = true
	for f := range a.players {
		f.Deliver(update)
	}
	if len(a.spectators) > crowd {
		runtime.Gosched() // on a busy core, the players' writes would wait for this loop
	}
	update.Unhurried = true
	for f := range a.spectators {
		f.Deliver(update)
	}
}

// say passes a line to those on the speaker's side of the rope, and to the
// speaker even if they do not follow.
func (a *audience) say(g *Game, speaker Follower, text string) {
	listeners := a.players
	if g.sideOf(speaker.Player().ID) == rules.Empty {
		listeners = a.spectators
	}
	update := Update{Game: g.ID, Data: encode(&protocol.ChatLine{Game: g.ID, From: speaker.Player(), Text: text}), Kind: Chat}
	for f := range listeners {
		f.Deliver(update)
	}
	if listeners[speaker] == nil {
		speaker.Deliver(update)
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
func (a *audience) sendPresence(g *Game, now time.Time) {
	a.presenceChanged = false
	presence := protocol.Presence{
		Game:       g.ID,
		Online:     protocol.Sides[bool]{X: a.online(g.Seats.X), O: a.online(g.Seats.O)},
		Spectators: len(a.spectators),
	}
	update := Update{Game: g.ID, Data: encode(&presence), Kind: Presence}
	for _, f := range a.all() {
		if m := a.find(f); m.told != presence {
			m.told, a.presenceSent = presence, now
			f.Deliver(update)
		}
	}
}

func (a *audience) online(seat Seat) bool {
	for f := range a.players {
		if seat.takenBy(f.Player().ID) {
			return true
		}
	}
	return seat.House && seat.Taken // it is never further away than its room
}

// encode cannot fail: events hold only strings, integers and lists of them.
func encode(event protocol.Event) []byte {
	data, err := protocol.EncodeEvent(event)
	if err != nil {
		panic(err)
	}
	return data
}

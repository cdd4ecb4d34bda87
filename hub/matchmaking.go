package hub

import (
	"cmp"
	"context"
	"time"

	"github.com/tictactoe/tictactoe/hub/internal/match"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Seek is a player's wish for an opponent.
type Seek = match.Seek

// The requests to a matchmaker.
type (
	matchRequest interface{ isMatchRequest() }

	addSeek struct {
		seek    Seek
		session *Session
		reply   chan []Reservation // the seek's own and its opponent's, or none
	}
	removeSeek struct {
		session *Session
		terms   match.Terms
	}
	removeAllSeeks struct {
		session *Session
	}
	listSeeks struct {
		reply chan []Seek
	}
	reserveSeek struct {
		near     Seek
		eligible func(Seek) bool
		reply    chan *match.Entry[*Session]
	}
	releaseSeek struct {
		entry   *match.Entry[*Session]
		outcome match.Outcome
	}
)

func (addSeek) isMatchRequest()        {}
func (removeSeek) isMatchRequest()     {}
func (removeAllSeeks) isMatchRequest() {}
func (listSeeks) isMatchRequest()      {}
func (reserveSeek) isMatchRequest()    {}
func (releaseSeek) isMatchRequest()    {}

// matchmaker is the seeks that wait on this server. send, seek and unseek are for any
// goroutine, and the other methods for the hub's.
type matchmaker struct {
	hub      *Hub
	requests chan matchRequest
	ticks    <-chan time.Time // nil while nobody seeks
	pool     match.Pool[*Session]
}

// send reports false if the hub has stopped.
func (m *matchmaker) send(request matchRequest) bool {
	return tell(m.hub, m.requests, request)
}

// seek returns the id of the match, if an opponent was waiting. The one who arrives
// second saves the game, so that the hub never waits for the store.
func (m *matchmaker) seek(ctx context.Context, s *Session, terms match.Terms) (id string, err error) {
	s.user.seating.Lock()
	defer s.user.seating.Unlock()
	if err := cmp.Or(s.games.checkLimit(""), s.checkMayStart(ctx)); err != nil {
		return "", err
	}
	seek := Seek{Player: s.Player(), Terms: terms, Since: time.Now()}
	seek.Rating, seek.Deviation, err = m.hub.config.Store.Strength(ctx, seek.Player.ID, terms.Variant)
	if err != nil {
		return "", err
	}

	s.Heard(time.Now())
	request := addSeek{seek, s, make(chan []Reservation, 1)}
	running := m.send(request)
	if !running {
		return "", game.Unavailable()
	}
	if pair := <-request.reply; pair != nil {
		return startMatch(ctx, pair[0], pair[1])
	}
	return "", nil
}

func (m *matchmaker) unseek(s *Session, command *protocol.Unseek) {
	if command.Variant == (rules.Variant{}) {
		m.send(removeAllSeeks{s})
	} else {
		m.send(removeSeek{s, match.Terms{Variant: command.Variant, Clock: clockOf(command.Clock), Swap: command.Swap}})
	}
}

func (m *matchmaker) handle(ctx context.Context, request matchRequest) {
	switch r := request.(type) {
	case addSeek:
		r.reply <- m.add(r.seek, r.session)
	case removeSeek:
		m.pool.Remove(r.session, r.terms)
	case removeAllSeeks:
		m.pool.RemoveAll(r.session)
	case listSeeks:
		r.reply <- m.available(m.pool.Entries())
	case reserveSeek:
		r.reply <- m.pool.ReserveNearest(r.near, r.eligible, time.Now())
	case releaseSeek:
		m.pool.Release(r.entry, r.outcome, time.Now())
		if r.outcome != match.Matched {
			m.pairWaiting(ctx)
		}
	}
}

func (m *matchmaker) add(seek Seek, s *Session) []Reservation {
	if s.outbox.Closed() {
		return nil // its Close may already have ended its seeks
	}
	entry := m.pool.Add(seek, s)
	if m.ticks == nil {
		m.ticks = time.After(pingInterval)
	}
	opponent := m.pool.Pair(entry, time.Now())
	if opponent == nil {
		m.advertise(entry)
		return nil
	}
	return []Reservation{{entry}, {opponent}}
}

// onTick pairs those whom waiting has made near enough.
func (m *matchmaker) onTick(ctx context.Context) {
	m.pairWaiting(ctx)
	m.advertise(m.pool.Entries()...)
	m.ticks = nil
	if len(m.pool.Entries()) > 0 {
		m.ticks = time.After(pingInterval)
	}
	for _, entry := range m.pool.Entries() {
		entry.Seeker.outbox.Ping()
	}
}

func (m *matchmaker) pairWaiting(ctx context.Context) {
	for _, entry := range m.pool.Entries() {
		opponent := m.pool.Pair(entry, time.Now())
		if opponent == nil {
			continue
		}
		m.hub.children.Go(func() {
			if _, err := startMatch(ctx, Reservation{entry}, Reservation{opponent}); err != nil {
				m.hub.config.Log.Warn("cannot save a match", "error", err)
				entry.Seeker.outbox.Close() // as for its opponent
			}
		})
	}
}

func (m *matchmaker) advertise(entries ...*match.Entry[*Session]) {
	m.hub.config.Node.Advertise(m.available(entries))
}

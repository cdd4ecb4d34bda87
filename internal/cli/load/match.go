package load

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/rules"
)

// notShown is what a client has seen of a game before its first state.
const notShown = -1

// match is two players and their spectators, who play one game after another.
// It has no goroutine: it advances on that of the caller with an event or a due move.
// Its first error stops it for good.
type match struct {
	number, total int
	empty         rules.Game
	random        *rand.Rand
	report        func(error)

	mu     sync.Mutex
	seats  []*seat // X, O and the spectators
	failed bool
	quiet  int // rounds of the watchdog that it has waited through

	game    string // "" until it is opened
	script  script
	waiting int // seats yet to be shown the game
	playing int // seats yet to see it end
	sent    int
	unseen  int       // for all seats together, moves and first states
	since   time.Time // what the last move's latency counts from

	phase  *phase
	counts counts
}

type seat struct {
	Client
	side rules.Mark
	seen int // moves of this game
}

// counts is a match's counts for one phase.
type counts struct {
	due, made  int // moves
	games      int // that ended
	deliveries int // moves that reached a spectator, once for each
}

// update makes a change, and then any move that it allows.
func (m *match) update(change func() error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.failed {
		return
	}
	err := change()
	if err == nil {
		err = m.moveIfDue(time.Time{})
	}
	if err != nil {
		m.failed = true
		m.report(fmt.Errorf("game %s: %w", cmp.Or(m.game, "not yet made"), err))
	}
}

// listen passes on a seat's events until its connection ends.
func (m *match) listen(s *seat) {
	for lost := false; !lost; {
		event, err := s.Next()
		lost = err != nil
		m.update(func() error {
			if err == nil {
				err = m.receive(s, event)
			}
			if err != nil {
				return fmt.Errorf("for %s, %w", cmp.Or(s.side.String(), "a spectator"), err)
			}
			return nil
		})
	}
}

func (m *match) newGame() error {
	m.game, m.script, m.sent = "", newScript(m.empty, m.random), 0
	m.waiting, m.playing, m.unseen = len(m.seats), len(m.seats), len(m.seats)
	for _, s := range m.seats {
		s.seen = notShown
	}
	return m.seats[0].Create(m.empty.Variant())
}

func (m *match) receive(s *seat, event Event) error {
	m.quiet = 0
	switch {
	case m.playing == 0:
		return errors.New("an event came before a game was asked for")
	case event.Kind == Opened && (m.game != "" || s.side != rules.X):
		return errors.New("the opening state came again")
	case event.Kind == Opened:
		m.game = event.Game
		return m.seats[1].Enter(m.game)
	case event.Game != m.game:
		return fmt.Errorf("an event came from game %s", event.Game)
	}
	if err := m.script.check(event, s.seen, m.sent); err != nil {
		return err
	}
	newMoves := event.Played - s.seen
	s.seen, m.unseen = event.Played, m.unseen-newMoves
	switch {
	case s.seen == 0:
		return m.shown(s)
	case s.side == rules.Empty:
		m.counts.deliveries += newMoves
	case s.seen == m.sent && s == m.onTurn():
		m.phase.arrived(m.since)
	}
	if s.seen == len(m.script.moves) {
		return m.ended(s)
	}
	return nil
}

// shown lets the spectators in once O has joined.
func (m *match) shown(s *seat) error {
	m.waiting--
	if s.side != rules.O {
		return nil
	}
	for _, spectator := range m.seats[2:] {
		if err := spectator.Enter(m.game); err != nil {
			return err
		}
	}
	return nil
}

func (m *match) ended(s *seat) error {
	if err := s.Leave(m.game); err != nil {
		return err
	}
	m.playing--
	if m.playing > 0 {
		return nil
	}
	m.counts.games++
	return m.newGame()
}

func (m *match) onTurn() *seat {
	return m.seats[m.sent%2]
}

// moveIfDue counts the move's latency from since, if that is set.
func (m *match) moveIfDue(since time.Time) error {
	ready := m.waiting == 0 && m.sent < len(m.script.moves) && m.onTurn().seen == m.sent
	allowed := ready && m.counts.made != m.counts.due && m.phase.take()
	if !allowed {
		return nil
	}
	switch {
	case !since.IsZero():
		m.since = since
	case m.phase.rate > 0: // the server kept it waiting
		m.since = m.phase.due(m.counts.made*m.total + m.number)
	default:
		m.since = time.Now()
	}
	mover := m.onTurn()
	m.sent++
	m.counts.made++
	m.unseen += len(m.seats)
	return mover.Move(m.script.move(m.game, m.sent))
}

// begin starts a phase, with some moves due at once.
func (m *match) begin(p *phase, due int) {
	m.mu.Lock()
	m.phase, m.counts = p, counts{due: due}
	m.mu.Unlock()
	m.update(func() error { return nil })
}

// release makes one more move due.
func (m *match) release(since time.Time) {
	m.update(func() error {
		m.counts.due++
		return m.moveIfDue(since)
	})
}

// idle reports whether the match expects nothing from the server.
func (m *match) idle() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.failed || m.unseen == 0
}

// watch is one round of the watchdog.
func (m *match) watch(timeout time.Duration) {
	m.update(func() error {
		if m.unseen == 0 {
			return nil
		}
		m.quiet++
		if m.quiet > watchRounds {
			return fmt.Errorf("an event is missing: the server has been silent for %v", timeout)
		}
		return nil
	})
}

// close ends the connections, which is then no error.
func (m *match) close() {
	m.mu.Lock()
	m.failed = true
	m.mu.Unlock()
	for _, s := range m.seats {
		s.Close()
	}
}

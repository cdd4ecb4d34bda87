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

// table is two players and their spectators, who play one game after another.
// It has no goroutine: whoever brings it an event or a due move drives it on.
// Its first error stops it for good.
type table struct {
	number, among int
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

	phase *phase
	tally tally
}

type seat struct {
	Client
	side rules.Mark
	seen int // moves of this game
}

// tally is a table's counts for one phase.
type tally struct {
	due, made  int // moves
	games      int // that ended
	deliveries int // moves that reached a spectator, once for each
}

// drive makes a change, and then any move that it allows.
func (t *table) drive(change func() error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.failed {
		return
	}
	err := change()
	if err == nil {
		err = t.moveIfDue(time.Time{})
	}
	if err != nil {
		t.failed = true
		t.report(fmt.Errorf("game %s: %w", cmp.Or(t.game, "not yet made"), err))
	}
}

// listen passes on a seat's events until its connection ends.
func (t *table) listen(s *seat) {
	for lost := false; !lost; {
		event, err := s.Next()
		lost = err != nil
		t.drive(func() error {
			if err == nil {
				err = t.receive(s, event)
			}
			if err != nil {
				return fmt.Errorf("for %s, %w", cmp.Or(s.side.String(), "a spectator"), err)
			}
			return nil
		})
	}
}

func (t *table) newGame() error {
	t.game, t.script, t.sent = "", newScript(t.empty, t.random), 0
	t.waiting, t.playing, t.unseen = len(t.seats), len(t.seats), len(t.seats)
	for _, s := range t.seats {
		s.seen = notShown
	}
	return t.seats[0].Create(t.empty.Variant())
}

func (t *table) receive(s *seat, event Event) error {
	t.quiet = 0
	switch {
	case t.playing == 0:
		return errors.New("an event came before a game was asked for")
	case event.Kind == Opened && (t.game != "" || s.side != rules.X):
		return errors.New("the opening state came again")
	case event.Kind == Opened:
		t.game = event.Game
		return t.seats[1].Enter(t.game)
	case event.Game != t.game:
		return fmt.Errorf("an event came from game %s", event.Game)
	}
	if err := t.script.check(event, s.seen, t.sent); err != nil {
		return err
	}
	news := event.Played - s.seen
	s.seen, t.unseen = event.Played, t.unseen-news
	switch {
	case s.seen == 0:
		return t.shown(s)
	case s.side == rules.Empty:
		t.tally.deliveries += news
	case s.seen == t.sent && s == t.onTurn():
		t.phase.arrived(t.since)
	}
	if s.seen == len(t.script.moves) {
		return t.ended(s)
	}
	return nil
}

// shown lets the spectators in once O has sat down.
func (t *table) shown(s *seat) error {
	if t.waiting--; s.side != rules.O {
		return nil
	}
	for _, spectator := range t.seats[2:] {
		if err := spectator.Enter(t.game); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) ended(s *seat) error {
	if err := s.Leave(t.game); err != nil {
		return err
	}
	if t.playing--; t.playing > 0 {
		return nil
	}
	t.tally.games++
	return t.newGame()
}

func (t *table) onTurn() *seat {
	return t.seats[t.sent%2]
}

// moveIfDue counts the move's latency from since, if that is set.
func (t *table) moveIfDue(since time.Time) error {
	ready := t.waiting == 0 && t.sent < len(t.script.moves) && t.onTurn().seen == t.sent
	if !ready || t.tally.made == t.tally.due || !t.phase.take() {
		return nil
	}
	switch {
	case !since.IsZero():
		t.since = since
	case t.phase.rate > 0: // the server kept it waiting
		t.since = t.phase.due(t.tally.made*t.among + t.number)
	default:
		t.since = time.Now()
	}
	mover := t.onTurn()
	t.sent++
	t.tally.made++
	t.unseen += len(t.seats)
	return mover.Move(t.script.move(t.game, t.sent))
}

// begin starts a phase, with some moves due at once.
func (t *table) begin(p *phase, due int) {
	t.mu.Lock()
	t.phase, t.tally = p, tally{due: due}
	t.mu.Unlock()
	t.drive(func() error { return nil })
}

// release makes one more move due.
func (t *table) release(since time.Time) {
	t.drive(func() error {
		t.tally.due++
		return t.moveIfDue(since)
	})
}

// settled reports whether the table expects nothing from the server.
func (t *table) settled() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.failed || t.unseen == 0
}

// watch is one round of the watchdog.
func (t *table) watch(patience time.Duration) {
	t.drive(func() error {
		if t.unseen == 0 {
			return nil
		}
		if t.quiet++; t.quiet > watchRounds {
			return fmt.Errorf("an event is missing: the server has been silent for %v", patience)
		}
		return nil
	})
}

// close ends the connections, which is then no error.
func (t *table) close() {
	t.mu.Lock()
	t.failed = true
	t.mu.Unlock()
	for _, s := range t.seats {
		s.Close()
	}
}

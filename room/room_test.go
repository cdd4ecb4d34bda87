package room

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/pause"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// faultyStore holds one game, and fails in ways that a real one cannot be made
// to on demand.
type faultyStore struct {
	mu     sync.Mutex
	game   game.Game
	onSave func(commit func()) error
}

func (s *faultyStore) LoadGame(context.Context, string) (game.Game, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game, nil
}

func (s *faultyStore) Ready(context.Context) error { return nil }

func (s *faultyStore) SaveGames(_ context.Context, changes ...game.Change) error {
	commit := func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.game = changes[0].Game
	}
	if fault := s.onSave; fault != nil {
		s.onSave = nil
		return fault(commit)
	}
	commit()
	return nil
}

func (s *faultyStore) StartSaving(ctx context.Context, changes []game.Change, then func(error)) {
	go func() { then(s.SaveGames(ctx, changes...)) }()
}

// journal is who heard which seq, in order.
type journal struct {
	mu    sync.Mutex
	lines []string
	bug   bool // the next delivery panics
}

type listener struct {
	name    string
	journal *journal
}

func (l listener) Player() protocol.Player { return protocol.Player{ID: l.name, Name: l.name} }
func (l listener) Lag() time.Duration      { return 0 }
func (l listener) Enter(*Inbox) bool       { return true }
func (l listener) Exit(*Inbox)             {}
func (l listener) Redirect(*Inbox, string) {}
func (l listener) Lost(*Inbox)             {}

func (l listener) Deliver(update delivery.Update) {
	l.journal.mu.Lock()
	defer l.journal.mu.Unlock()
	if l.journal.bug {
		l.journal.bug = false
		panic("a bug")
	}
	switch event, _ := protocol.DecodeEvent(update.Data); event.(type) {
	case *protocol.State:
		l.journal.lines = append(l.journal.lines, l.name+" state")
	case *protocol.Turn:
		l.journal.lines = append(l.journal.lines, l.name+" turn")
	}
}

type unobserved struct{}

func (unobserved) Moved(Move)      {}
func (unobserved) Ended(game.Game) {}

// table is a running room, which the spectator cat and then the player ann follow.
type table struct {
	*Inbox
	t       *testing.T
	store   *faultyStore
	journal journal
}

func atTable(t *testing.T, test func(*table)) {
	faketime.Test(t, func(t *testing.T) {
		seats := protocol.Sides[game.Seat]{X: game.Seat{Player: protocol.Player{ID: "ann"}, Taken: true}, O: game.Seat{Player: protocol.Player{ID: "bob"}, Taken: true}}
		g, err := game.Start(game.Game{ID: "game", Seats: seats}, rules.Game{}.Variant(), nil, time.Now())
		if err != nil {
			t.Fatal(err)
		}
		b := &table{t: t, store: &faultyStore{game: g}}
		b.Inbox = NewInbox(g.ID, Message{Request: Command{From: listener{"cat", &b.journal}, Command: &protocol.Watch{}}, Reply: Ignore})
		config := &Config{
			Pauses: new(pause.Detector),
			Store:  b.store, Log: slog.New(slog.DiscardHandler),
			Loaded: func(context.Context, *Inbox, game.Game) {}, Observer: unobserved{},
		}
		go Run(t.Context(), config, b.Inbox, Ownership{Held: func() bool { return true }})
		b.ask("ann", &protocol.Watch{}, "")
		b.heard("cat state", "ann state")
		test(b)
	})
}

func (b *table) ask(name string, command protocol.Command, want protocol.Code) {
	b.t.Helper()
	var refusal *protocol.Error
	verdict := make(chan *protocol.Error, 1)
	taken := b.Post(Message{Request: Command{From: listener{name, &b.journal}, Command: command}, Reply: func(r *protocol.Error) { verdict <- r }})
	if taken {
		refusal = <-verdict
	}
	if !taken || (refusal == nil) != (want == "") || refusal != nil && refusal.Code != want {
		b.t.Errorf("%T got %v, %v; want %q", command, refusal, taken, want)
	}
}

// heard checks what has been delivered since it was last called.
func (b *table) heard(want ...string) {
	b.t.Helper()
	synctest.Wait()
	b.journal.mu.Lock()
	defer b.journal.mu.Unlock()
	if !reflect.DeepEqual(b.journal.lines, want) {
		b.t.Errorf("heard %q, want %q", b.journal.lines, want)
	}
	b.journal.lines = nil
}

var (
	firstMove = &protocol.Move{Seq: 1, X: 1, Y: 1}
	errDisk   = errors.New("the disk failed")
)

func commitAfterASecond(commit func()) error {
	time.Sleep(time.Second)
	commit()
	return nil
}

func TestAMoveIsSavedAndThenSentToPlayersFirst(t *testing.T) {
	atTable(t, func(b *table) {
		b.store.onSave = commitAfterASecond
		go b.ask("ann", firstMove, "")
		b.heard()
		time.Sleep(time.Second)
		b.heard("ann turn", "cat turn")
	})
}

func TestAFailedSaveLeavesTheGameAsItWas(t *testing.T) {
	atTable(t, func(b *table) {
		b.store.onSave = func(func()) error { return errDisk }
		b.ask("ann", firstMove, protocol.Unavailable)
		time.Sleep(time.Minute)
		b.heard()
		b.ask("ann", firstMove, "")
		b.heard("ann turn", "cat turn")
	})
}

func TestAPanicInASaveLeavesTheGameAsItWas(t *testing.T) {
	atTable(t, func(b *table) {
		b.store.onSave = func(func()) error { panic("a bug") }
		b.ask("ann", &protocol.Resign{}, protocol.Unavailable)
		time.Sleep(time.Minute)
		b.heard()
		b.ask("ann", firstMove, "")
		b.heard("ann turn", "cat turn")
	})
}

func TestAMoveForManyFollowersIsAnnouncedByTheRoomItself(t *testing.T) {
	for _, name := range []string{"ann", "dan"} { // a player's connections count as a spectator's do
		atTable(t, func(b *table) {
			for range maxFollowersForLoan {
				b.Post(Message{Request: Command{From: listener{name, new(journal)}, Command: &protocol.Watch{}}, Reply: Ignore})
			}
			b.store.onSave = func(func()) error { panic("a bug") } // only the room's goroutine recovers from this
			b.ask("ann", firstMove, protocol.Unavailable)
			b.ask("ann", firstMove, "")
			b.heard("ann turn", "cat turn")
		})
	}
}

func TestAPanicInAnnouncingAMoveSparesTheStoresWriter(t *testing.T) {
	atTable(t, func(b *table) {
		b.journal.bug = true
		b.ask("ann", firstMove, protocol.Unavailable)
		b.ask("bob", &protocol.Move{Seq: 2}, "")
		b.heard("ann turn", "cat turn")
	})
}

func TestARequestThatArrivesDuringASaveWaitsForIt(t *testing.T) {
	atTable(t, func(b *table) {
		b.store.onSave = commitAfterASecond
		go b.ask("ann", firstMove, "")
		b.heard()
		b.ask("dan", &protocol.Watch{}, "")
		if want := []string{"ann turn", "cat turn", "dan state"}; !reflect.DeepEqual(b.journal.lines, want) {
			t.Errorf("heard %q, want %q", b.journal.lines, want)
		}
	})
}

func TestARoomClosesAfterAMoveThatNobodyFollows(t *testing.T) {
	atTable(t, func(b *table) {
		b.ask("ann", &protocol.Leave{}, "")
		b.store.onSave = commitAfterASecond
		go b.ask("ann", firstMove, "") // holds the room while the next two queue
		b.heard()
		b.Post(Message{Request: Command{From: listener{"cat", &b.journal}, Command: &protocol.Leave{}}, Reply: Ignore})
		b.ask("bob", &protocol.Move{Seq: 2}, "")
		synctest.Wait()
		if !b.Closed() {
			t.Error("the room is still open")
		}
	})
}

func TestARoomEndsWhenAMoveFindsThatTheGameHasAnotherOwner(t *testing.T) {
	atTable(t, func(b *table) {
		b.store.onSave = func(func()) error { return game.ErrConflict }
		b.ask("ann", firstMove, protocol.Unavailable)
		b.heard()
		if !b.Closed() {
			t.Error("the room is still open")
		}
	})
}

func TestACommitOfUnknownOutcomeIsSettledByReadingTheStore(t *testing.T) {
	atTable(t, func(b *table) {
		b.store.onSave = func(commit func()) error {
			commit()
			return errDisk
		}
		b.ask("ann", firstMove, protocol.Unavailable)
		time.Sleep(retryInterval)
		b.heard("ann state", "cat state")
		b.ask("ann", firstMove, "")
		b.heard()
	})
}

func TestARoomClosesWhenItsLastFollowerLeaves(t *testing.T) {
	atTable(t, func(b *table) {
		b.ask("ann", &protocol.Leave{}, "")
		b.ask("cat", &protocol.Leave{}, "")
		synctest.Wait()
		if !b.Closed() || b.Post(Message{Request: Wake{}, Reply: Ignore}) {
			b.t.Error("the room is still open")
		}
	})
}

package delivery

import (
	"bytes"
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

func change(game, text string) Update {
	return Update{Game: game, Data: []byte(text), State: func() []byte { return []byte("state after " + text) }}
}

func fill(o *Outbox, count int) {
	for range count {
		o.Add([]byte("answer"))
	}
}

// drain returns the queued messages, other than those of fill.
func drain(o *Outbox) (messages []string) {
	for len(o.queue) > 0 {
		if data, _ := o.Next(context.Background()); string(data) != "answer" {
			messages = append(messages, string(data))
		}
	}
	return messages
}

func want(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAClientThatIsBehindGetsOneStateInPlaceOfAGamesEvents(t *testing.T) {
	o := new(Outbox)
	o.AddUpdate(change("a", "a1"))
	o.Add([]byte("ok"))
	o.AddUpdate(change("b", "b1"))
	o.AddUpdate(change("a", "a2"))
	o.AddUpdate(Update{Game: "a", Data: []byte("one here"), Kind: Presence})
	fill(o, collapseAt)
	o.AddUpdate(change("a", "a3"))
	o.AddUpdate(Update{Game: "a", Data: []byte("two here"), Kind: Presence})
	o.AddUpdate(Update{Game: "a", Data: []byte("hello"), Kind: Chat})
	want(t, drain(o), "state after a3", "ok", "b1", "two here")
}

func TestPinnedEventsAreNotReplaced(t *testing.T) {
	o := new(Outbox)
	o.AddUpdate(change("a", "a1"))
	fill(o, collapseAt)
	o.Pin("a")
	o.AddUpdate(change("a", "a2"))
	want(t, drain(o), "a1", "a2")
}

func TestALongQueuePausesCommandsAndALongerOneCloses(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		o := new(Outbox)
		fill(o, pauseAt)
		spaced := make(chan error, 1)
		go func() { spaced <- o.AwaitSpace(t.Context()) }()
		synctest.Wait()
		if len(spaced) > 0 {
			t.Fatal("commands were not paused")
		}
		_, err := o.Next(t.Context())
		if err := errors.Join(err, <-spaced); err != nil {
			t.Error(err)
		}
		fill(o, closeAt)
		if _, err := o.Next(t.Context()); !errors.Is(err, net.ErrClosed) {
			t.Errorf("a full outbox gave %v", err)
		}
	})
}

// socket records each write. If stalled is set, a write finishes only when that closes.
type socket struct {
	mu      sync.Mutex
	writes  []string
	stalled chan struct{}
}

func (s *socket) Ping() {}
func (s *socket) End()  {}

func (s *socket) Send(messages [][]byte) (finish func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writes = append(s.writes, string(bytes.Join(messages, []byte("+"))))
	if s.stalled == nil {
		return nil
	}
	return func() { <-s.stalled }
}

func (s *socket) written() []string {
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.writes)
}

func TestOnlyASpectatorsUpdatesWaitToShareAWrite(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		writers, player, spectator := NewWriterPool(), new(Outbox), new(Outbox)
		var toPlayer, toSpectator socket
		player.Stream(&toPlayer, writers)
		spectator.Stream(&toSpectator, writers)
		for _, text := range []string{"1", "2"} {
			update := change("a", text)
			player.AddUpdate(update)
			update.Delayed = true
			spectator.AddUpdate(update)
			synctest.Wait()
		}
		want(t, toPlayer.written(), "1", "2")
		want(t, toSpectator.written())
		time.Sleep(spectatorDelay)
		want(t, toSpectator.written(), "1+2")
		writers.Wait()
	})
}

func TestAStalledSocketHoldsUpNoOther(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		writers, slow, quick := NewWriterPool(), new(Outbox), new(Outbox)
		toSlow, toQuick := &socket{stalled: make(chan struct{})}, &socket{}
		slow.Stream(toSlow, writers)
		quick.Stream(toQuick, writers)
		for _, text := range []string{"1", "2", "3"} {
			slow.Add([]byte(text))
			quick.Add([]byte(text))
			synctest.Wait()
		}
		want(t, toQuick.written(), "1", "2", "3")
		want(t, toSlow.written(), "1")
		close(toSlow.stalled)
		want(t, toSlow.written(), "1", "2+3")
		writers.Wait()
	})
}

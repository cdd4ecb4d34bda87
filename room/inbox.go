package room

import (
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// inboxSize bounds a room's queue. When it is full, senders wait their turn.
const inboxSize = 4

// Inbox is the queue of messages for one game. It can close without losing one: each
// Post either is answered, or reports that it came too late.
//
// Post, Interrupt and Closed are for anyone. The other methods are for the one
// goroutine that serves it.
type Inbox struct {
	game     string
	messages chan Message

	mu      sync.Mutex
	pending int // posted, or being posted, and not yet taken
	closed  bool
}

// NewInbox returns an inbox for the game with this id, which holds its first message.
func NewInbox(game string, first Message) *Inbox {
	in := &Inbox{game: game, messages: make(chan Message, inboxSize)}
	in.Post(first)
	return in
}

// GameID returns the id of the inbox's game.
func (in *Inbox) GameID() string {
	return in.game
}

// Post queues a message, and waits while the queue is full. If the inbox has closed,
// it does nothing and returns false.
func (in *Inbox) Post(m Message) bool {
	in.mu.Lock()
	if in.closed {
		in.mu.Unlock()
		return false
	}
	in.pending++
	in.mu.Unlock()

	m.arrived = time.Now()
	in.messages <- m
	return true
}

// Interrupt makes a call of Next return, now or soon. It never waits.
func (in *Inbox) Interrupt() {
	select {
	case in.messages <- Message{}:
	default: // the queue is full, so Next has something to return
	}
}

// Next waits for a message, and reports false if it is interrupted. One channel carries
// both, since a receive costs half as much as a select.
func (in *Inbox) Next() (m Message, ok bool) {
	m = <-in.messages
	if m.arrived.IsZero() {
		return m, false
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.pending--
	return m, true
}

// CloseIfEmpty closes the inbox unless a message is in it or on its way.
func (in *Inbox) CloseIfEmpty() (closed bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = in.pending == 0
	return in.closed
}

// Close answers with a refusal every message that is in the inbox or on its way.
func (in *Inbox) Close(refusal *protocol.Error) {
	in.mu.Lock()
	in.closed = true
	in.mu.Unlock()
	for !in.empty() {
		m, ok := in.Next()
		if ok {
			m.Reply(refusal)
		}
	}
}

// Closed reports whether the inbox takes no more messages.
func (in *Inbox) Closed() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.closed
}

func (in *Inbox) empty() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.pending == 0
}

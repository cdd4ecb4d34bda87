package room

import (
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// inboxSize bounds a room's queue. When it is full, senders wait their turn.
const inboxSize = 4

// Request is a command for a room. The zero Request has the room read its game
// from the store again.
type Request struct {
	From    Follower
	Command protocol.Command
	Crowded bool // the player may sit down at no further game
	CallOff bool // in place of a command: end the game without a result

	// CutOff, with a Leave, says that the follower's node was lost. For a player,
	// that is an outage.
	CutOff bool

	// LostSince, with a Watch, says that the follower may have missed all since
	// then. It is taken on to any rematch, as the others were.
	LostSince time.Time

	// Reply, if set, gets the verdict in place of From. It must not wait.
	Reply func(refusal *protocol.Error)

	arrived time.Time
	held    time.Duration // since then, for the game's pace
}

// Answer gives the verdict on the request to whoever waits for it.
func (r Request) Answer(refusal *protocol.Error) {
	switch {
	case r.Reply != nil:
		r.Reply(refusal)
	case r.From != nil:
		r.From.Answer(r.Command, refusal)
	}
}

// inbox is a queue that can close without losing a request: each put either is
// taken, or reports that it came too late.
type inbox struct {
	requests chan Request

	mu      sync.Mutex
	pending int // put, or being put, and not yet taken
	closed  bool
}

func (in *inbox) put(request Request) bool {
	in.mu.Lock()
	if in.closed {
		in.mu.Unlock()
		return false
	}
	in.pending++
	in.mu.Unlock()

	request.arrived = time.Now()
	in.requests <- request
	return true
}

// nudge ends the room's wait for a request. If the queue is full, it has none.
func (in *inbox) nudge() {
	select {
	case in.requests <- Request{}:
	default:
	}
}

// next waits for a request, and reports false for a nudge.
func (in *inbox) next() (request Request, ok bool) {
	if request = <-in.requests; request.arrived.IsZero() {
		return request, false
	}
	in.taken()
	return request, true
}

// taken must follow each receive of a request.
func (in *inbox) taken() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.pending--
}

func (in *inbox) closeIfEmpty() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = in.pending == 0
	return in.closed
}

// close refuses whatever is still on its way in.
func (in *inbox) close(refusal *protocol.Error) {
	in.mu.Lock()
	left := in.pending
	in.closed, in.pending = true, 0
	in.mu.Unlock()

	for left > 0 {
		if request := <-in.requests; !request.arrived.IsZero() {
			request.Answer(refusal)
			left--
		}
	}
}

func (in *inbox) isClosed() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.closed
}

func (in *inbox) isEmpty() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.pending == 0
}

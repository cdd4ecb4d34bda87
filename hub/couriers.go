package hub

import (
	"runtime"
	"sync"
	"time"
)

// The lanes.
const (
	prompt = iota
	unhurried
)

const (
	// spectatorDelay gathers a burst of moves into one write for each spectator,
	// and is too short to be seen. A player's messages never wait.
	spectatorDelay = 30 * time.Millisecond

	// round is how many outboxes a courier takes on at once.
	round = 128

	// breather lets the runtime look for players' moves between the rounds of a
	// crowd. It does that only when no goroutine is ready to run.
	breather = 20 * time.Microsecond
)

// couriers carry messages from outboxes to their sinks. A few goroutines that go
// from one to the next cost far less, in memory and in cache, than one for each.
type couriers struct {
	lanes   [2]lane
	working sync.WaitGroup
}

// lane is a queue of outboxes, in which each is at most once.
type lane struct {
	number       int
	delay, pause time.Duration // before a courier's first round, and between them
	working      *sync.WaitGroup

	mu      sync.Mutex
	waiting []*outbox
	active  int
	most    int
}

func newCouriers() *couriers {
	c := &couriers{}
	c.lanes[prompt] = lane{number: prompt, working: &c.working, most: runtime.GOMAXPROCS(0)}
	c.lanes[unhurried] = lane{number: unhurried, working: &c.working, most: runtime.GOMAXPROCS(0), delay: spectatorDelay, pause: breather}
	return c
}

func (l *lane) add(o *outbox) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting = append(l.waiting, o); l.active < l.most && len(l.waiting) > l.active*round {
		l.active++
		l.working.Go(l.carry)
	}
}

// carry is a courier. It serves as many as are waiting, and then waits again.
func (l *lane) carry() {
	var outboxes [round]*outbox
	batch := batches.Get().(*[maxBatch][]byte)
	defer batches.Put(batch)
	for more := true; more; more = l.stayIfNeeded() {
		time.Sleep(l.delay)
		for left := l.length(); left > 0; left -= round {
			for _, o := range l.take(outboxes[:min(left, round)]) {
				o.flush(l.number, batch[:0])
			}
			if left > round {
				time.Sleep(l.pause)
			}
		}
	}
}

var batches = sync.Pool{New: func() any { return new([maxBatch][]byte) }}

func (l *lane) length() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.waiting)
}

func (l *lane) take(into []*outbox) []*outbox {
	l.mu.Lock()
	defer l.mu.Unlock()
	count := copy(into, l.waiting)
	clear(l.waiting[:count])
	l.waiting = l.waiting[count:]
	return into[:count]
}

func (l *lane) stayIfNeeded() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == 0 {
		l.active--
	}
	return len(l.waiting) > 0
}

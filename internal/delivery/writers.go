package delivery

import (
	"runtime"
	"sync"
	"time"
)

type priority int

const (
	immediate priority = iota // for players, and for answers
	delayed                   // for spectators
)

const (
	// spectatorDelay gathers a burst of moves into one write for each spectator,
	// and is too short to be seen.
	spectatorDelay = 30 * time.Millisecond

	// outboxesPerRound is how many a writer takes from its queue at once.
	outboxesPerRound = 128

	// roundPause lets the runtime poll the network for players' moves while a crowd
	// is written to. It does that only when no goroutine is ready to run.
	roundPause = 20 * time.Microsecond
)

// WriterPool flushes outboxes to their sinks. A few goroutines that go from one outbox
// to the next cost far less, in memory and in cache, than one for each. They run only
// while there is something to write.
type WriterPool struct {
	queues  [2]writeQueue // by priority
	running sync.WaitGroup
}

// writeQueue is the outboxes that wait for a writer. Each is in it at most once.
type writeQueue struct {
	priority     priority
	delay, pause time.Duration // before a writer's first round, and between rounds
	maxWriters   int
	running      *sync.WaitGroup

	mu      sync.Mutex
	waiting []*Outbox
	writers int
}

// NewWriterPool returns a pool with at most one writer of each priority for each core.
func NewWriterPool() *WriterPool {
	p, cores := &WriterPool{}, runtime.GOMAXPROCS(0)
	p.queues[immediate] = writeQueue{priority: immediate, running: &p.running, maxWriters: cores}
	p.queues[delayed] = writeQueue{priority: delayed, running: &p.running, maxWriters: cores, delay: spectatorDelay, pause: roundPause}
	return p
}

// Wait returns once nothing is being written.
func (p *WriterPool) Wait() {
	p.running.Wait()
}

func (q *writeQueue) add(o *Outbox) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, o)
	if q.writers < q.maxWriters && len(q.waiting) > q.writers*outboxesPerRound {
		q.writers++
		q.running.Go(q.write)
	}
}

var batches = sync.Pool{New: func() any { return new([maxBatch][]byte) }}

// write flushes outboxes until none is waiting.
func (q *writeQueue) write() {
	var outboxes [outboxesPerRound]*Outbox
	batch := batches.Get().(*[maxBatch][]byte)
	defer batches.Put(batch)
	for done := false; !done; {
		time.Sleep(q.delay)
		for left := q.length(); left > 0; left -= outboxesPerRound {
			round := q.take(outboxes[:min(left, outboxesPerRound)])
			for _, o := range round {
				o.flush(q.priority, batch[:0])
			}
			if left > outboxesPerRound {
				time.Sleep(q.pause)
			}
		}
		done = q.retireIfEmpty()
	}
}

func (q *writeQueue) length() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting)
}

func (q *writeQueue) take(into []*Outbox) []*Outbox {
	q.mu.Lock()
	defer q.mu.Unlock()
	count := copy(into, q.waiting)
	clear(q.waiting[:count])
	q.waiting = q.waiting[count:]
	return into[:count]
}

func (q *writeQueue) retireIfEmpty() (retired bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		q.writers--
	}
	return len(q.waiting) == 0
}

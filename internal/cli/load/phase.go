package load

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"
)

// phase is a period of play, with its own counts. It begins and ends with
// no message in flight, so each move and all that it causes falls within one.
type phase struct {
	began time.Time
	rate  float64 // 0 for flat out
	burst int
	spent chan struct{} // closed once the last move allowed is sent

	mu          sync.Mutex
	allowed     int
	latency     *hdrhistogram.Histogram // in nanoseconds
	lastArrival time.Time
}

func newPhase(rate float64, burst, allowed int) *phase {
	const significantDigits = 3
	latency := hdrhistogram.New(1, math.MaxInt64/2, significantDigits)
	return &phase{began: time.Now(), rate: rate, burst: max(1, burst), allowed: allowed, spent: make(chan struct{}), latency: latency}
}

// due returns when to make the nth move of a phase that has a rate.
func (p *phase) due(n int) time.Time {
	return p.began.Add(time.Duration(float64(n-n%p.burst) / p.rate * float64(time.Second)))
}

// take reports whether one more move may be made, and counts it.
func (p *phase) take() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.allowed--
	if p.allowed == 0 {
		close(p.spent)
	}
	return p.allowed >= 0
}

// stop allows no further move.
func (p *phase) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.allowed = 0
}

// arrived counts a move that has reached the opponent.
func (p *phase) arrived(since time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastArrival = time.Now()
	p.record(p.lastArrival.Sub(since))
}

func (p *phase) record(latency time.Duration) {
	_ = p.latency.RecordValue(int64(max(latency, 0))) // it is in range
}

func (p *phase) quantile(share float64) time.Duration {
	return time.Duration(p.latency.ValueAtPercentile(100 * share))
}

// sleep waits until a time, and reports false if the phase or ctx ends first.
func (p *phase) sleep(ctx context.Context, until time.Time) bool {
	if !time.Now().Before(until) {
		return ctx.Err() == nil
	}
	select {
	case <-time.After(time.Until(until)):
		return true
	case <-p.spent:
	case <-ctx.Done():
	}
	return false
}

package metrics

import (
	"context"
	"slices"
	"sync"
	"time"
)

// How often [Metrics.Run] takes a sample, and how long it keeps one.
const (
	SampleEvery = 2 * time.Second
	KeptFor     = 5 * time.Minute
)

type history struct {
	mu      sync.Mutex
	samples []Sample
}

// Run samples the registry until ctx ends.
func (m *Metrics) Run(ctx context.Context) {
	ticker := time.NewTicker(SampleEvery)
	defer ticker.Stop()
	for {
		m.history.add(m.sample())
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// History returns the recent samples, the oldest first. They must not be changed.
func (m *Metrics) History() []Sample {
	m.history.mu.Lock()
	defer m.history.mu.Unlock()
	return slices.Clone(m.history.samples)
}

// SampledAt returns when the latest sample was taken, or the zero time.
func (m *Metrics) SampledAt() (at time.Time) {
	m.history.mu.Lock()
	defer m.history.mu.Unlock()
	if count := len(m.history.samples); count > 0 {
		at = m.history.samples[count-1].At
	}
	return at
}

func (h *history) add(latest Sample) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.samples = append(h.samples, latest)
	for latest.At.Sub(h.samples[0].At) > KeptFor {
		h.samples = h.samples[1:]
	}
}

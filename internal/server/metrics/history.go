package metrics

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
)

// SampleEvery is how often [Metrics.Run] takes a sample.
const SampleEvery = 2 * time.Second

// Span is how far back a history goes, and how far apart its samples are.
type Span struct {
	Length, Every time.Duration
}

// The spans that are kept.
var (
	FiveMinutes = Span{5 * time.Minute, SampleEvery}
	Hour        = Span{time.Hour, 30 * time.Second}
	Day         = Span{24 * time.Hour, 10 * time.Minute}
)

// Run samples the registry until ctx ends.
func (m *Metrics) Run(ctx context.Context) {
	for ctx.Err() == nil {
		latest, history := m.sample(), map[Span][]Sample{}
		for _, span := range []Span{FiveMinutes, Hour, Day} {
			history[span] = span.extend(m.History(span), latest)
		}
		m.history.Store(history)
		wait.Sleep(ctx, SampleEvery)
	}
}

// extend returns a copy of the samples that ends with the latest. That replaces the
// last one if the last came too soon after the one before it.
func (s Span) extend(samples []Sample, latest Sample) []Sample {
	if n := len(samples); n > 1 && samples[n-1].At.Sub(samples[n-2].At) < s.Every {
		replaced := samples[n-1]
		latest.Connections = max(latest.Connections, replaced.Connections)
		latest.Rooms = max(latest.Rooms, replaced.Rooms)
		latest.Tournaments = max(latest.Tournaments, replaced.Tournaments)
		samples = samples[:n-1]
	}
	samples = slices.Concat(samples, []Sample{latest})
	for latest.At.Sub(samples[0].At) > s.Length {
		samples = samples[1:]
	}
	return samples
}

// History returns a span's samples, from the oldest to the latest taken. They must not be
// changed. Each has the most connections, rooms and tournaments since the one before.
func (m *Metrics) History(span Span) []Sample {
	history, _ := m.history.Load().(map[Span][]Sample)
	return history[span]
}

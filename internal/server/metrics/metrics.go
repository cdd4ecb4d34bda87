// Package metrics collects a server's figures, for Prometheus and the dashboard. No
// label holds a game, a person or an address, and the labels that name bots are bounded.
package metrics

import (
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

const prefix = "tictactoe_"

var codes = []protocol.Code{
	protocol.BadRequest, protocol.Unauthorized, protocol.NotFound, protocol.GameFull, protocol.NotSeated,
	protocol.Stale, protocol.NotPlaying, protocol.NotYourTurn, protocol.OutsideBoard, protocol.CellTaken,
	protocol.NameTaken, protocol.NotAllowed, protocol.Limited, protocol.Unavailable,
}

// Metrics is one server's registry. Its methods may be called concurrently.
type Metrics struct {
	registry *prometheus.Registry
	process  *prometheus.Registry // apart, since it is too slow to read for every [Sample]
	history  atomic.Value         // a map[Span][]Sample, which is replaced and never changed
	bots     *botMetrics
	factory  promauto.Factory

	connections, rooms, tournaments      prometheus.Gauge
	moves, games, writes, commitFailures prometheus.Counter
	moveDuration, commitDuration         prometheus.Histogram
	errors                               *prometheus.CounterVec
}

// New returns the metrics of a server that has done nothing yet.
func New() *Metrics {
	registry, process := prometheus.NewRegistry(), prometheus.NewRegistry()
	process.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(prometheus.WrapRegistererWithPrefix(prefix, registry))
	gauge := func(name, help string) prometheus.Gauge {
		return factory.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	latency := func(name, help string) prometheus.Histogram {
		// From 50 µs to 3 s. The default buckets begin where most moves have ended.
		buckets := prometheus.ExponentialBuckets(50e-6, 2, 17)
		return factory.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets})
	}

	m := &Metrics{
		registry:       registry,
		process:        process,
		factory:        factory,
		bots:           newBotMetrics(factory),
		connections:    gauge("connections", "Open WebSocket connections."),
		rooms:          gauge("rooms", "Games that are awake in memory."),
		tournaments:    gauge("tournaments", "Tournaments that are running."),
		games:          counter("games_total", "Games that have ended."),
		moves:          counter("moves_total", "Moves that were saved and announced."),
		writes:         counter("writes_total", "Changes that went into successful commits."),
		commitFailures: counter("commit_failures_total", "Commits that failed."),
		moveDuration:   latency("move_duration_seconds", "Time from a move's arrival, through its save, to its broadcast."),
		commitDuration: latency("commit_duration_seconds", "Time that a group of changes took to reach the disk."),
		errors: factory.NewCounterVec(
			prometheus.CounterOpts{Name: "errors_total", Help: "Refused commands and requests."}, []string{"code"}),
	}
	for _, code := range codes {
		m.errors.WithLabelValues(string(code))
	}
	return m
}

// Connections records how many WebSockets are open.
func (m *Metrics) Connections(count int) {
	m.connections.Set(float64(count))
}

// RoomsAwake records how many games are in memory.
func (m *Metrics) RoomsAwake(count int) {
	m.rooms.Set(float64(count))
}

// Moved records one move.
func (m *Metrics) Moved(move room.Move) {
	m.moves.Inc()
	m.moveDuration.Observe(move.Latency.Seconds())
	m.bots.moved(move)
}

// Ended records the end of a game, unless it is a tournament's that will begin again.
func (m *Metrics) Ended(g game.Game) {
	if g.Policy.Compulsory && g.Status == protocol.Aborted {
		return
	}
	m.games.Inc()
	m.bots.ended(g)
}

// Tournaments records how many are running.
func (m *Metrics) Tournaments(count int) {
	m.tournaments.Set(float64(count))
}

// Refused records an error that was sent to a client.
func (m *Metrics) Refused(code protocol.Code) {
	m.errors.WithLabelValues(string(code)).Inc()
}

// Committed records one attempt to commit a group of writes.
func (m *Metrics) Committed(writes int, took time.Duration, err error) {
	if err != nil {
		m.commitFailures.Inc()
		return
	}
	m.writes.Add(float64(writes))
	m.commitDuration.Observe(took.Seconds())
}

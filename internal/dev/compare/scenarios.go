//go:build linux

package main

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/load"
	"github.com/tictactoe/tictactoe/rules"
)

// maxCostAtScale is how much more a move may cost at scale.
const maxCostAtScale = 1.25

// scenario is one load, and the rows of the table that it fills.
type scenario struct {
	name string
	load.Config
	oursOnly bool
	once     bool // it is pass or fail, so one run is enough
	stored   bool // on the database that is full of games
	rows     []row
}

type row struct {
	title   string
	figure  func(sample) float64
	targets []target
}

// target bounds our figure by the same figure of another server or scenario.
// Either better or within is set.
type target struct {
	server, scenario string  // by default, ours and the row's own
	better           float64 // the least that theirs over ours may be
	within           float64 // the most that ours over theirs may be
}

func scenarios(o options) []scenario {
	games := func(count int, rate float64, stagger bool) load.Config {
		return load.Config{
			Variant: rules.Variant{Width: 10, Height: 10, LineLength: o.LineLength}, Games: count, Seed: 1,
			Rate: rate, Stagger: stagger, WarmUp: time.Second, Duration: o.Duration, Timeout: time.Minute,
		}
	}
	// watched stops before its one game ends, so that nobody has to follow another.
	watched := func(spectators int, rate float64, burst int) load.Config {
		c := games(1, rate, false)
		c.Variant.LineLength, c.Spectators, c.Burst, c.Moves = 10, spectators, burst, 60
		return c
	}
	short := games(1000, 0, true)
	short.Variant = rules.Variant{Width: 3, Height: 3, LineLength: 3}
	likeMoves := []target{{scenario: "moves", within: maxCostAtScale}}
	return []scenario{
		{name: "moves", Config: games(500, 0, true), rows: []row{
			{fmt.Sprintf("CPU µs a move, 500 games of 10×10 with lines of %d, flat out", o.LineLength), sample.cpuPerMove,
				[]target{{server: colyseus, within: 1}, {server: durable, within: 0.5}, {server: boardGame, better: 6}}},
		}},
		{name: "short", Config: short, oursOnly: true, rows: []row{
			{"CPU µs a whole game of 3×3, of about 8 moves", sample.cpuPerGame, nil},
		}},
		{name: "latency", Config: games(100, 1000, true), rows: []row{
			{"CPU µs a move, 1,000 moves a second in 100 games", sample.cpuPerMove,
				[]target{{server: colyseus, within: 1.75}, {server: durable, within: 0.5}}},
			{"p99 ms to the opponent at that rate", sample.p99,
				[]target{{server: colyseus, within: 5}, {server: boardGame, better: 1}}},
		}},
		{name: "memory", Config: games(2500, 1000, false), rows: []row{
			{"MiB in all with 5,000 seated connections", sample.memory, []target{{server: colyseus, within: 0.65}}},
		}},
		{name: "unwatched", Config: watched(0, 10, 1), oursOnly: true, rows: []row{
			{"p50 ms to the opponent with no spectators, 10 moves a second", sample.p50, nil},
		}},
		{name: "spectators", Config: watched(2000, 10, 1), rows: []row{
			{"p50 ms to the opponent with 2,000 spectators", sample.p50, []target{{scenario: "unwatched", within: 2}}},
			{"CPU µs a delivery to those spectators", sample.cpuPerDelivery, []target{{server: colyseus, better: 1}}},
		}},
		{name: "bursts", Config: watched(2000, 20, 20), rows: []row{
			{"CPU µs a delivery, in bursts of 20 moves", sample.cpuPerDelivery, []target{{server: colyseus, better: 3}}},
		}},
		{name: "connections", Config: games(7500, 1000, false), oursOnly: true, once: true, rows: []row{
			{"MiB holding 15,000 connections with no error (one run)", sample.memory, nil},
			{"p99 ms to the opponent among them, 1,000 moves a second", sample.p99, nil},
		}},
		{name: "games", Config: games(5000, 0, true), oursOnly: true, rows: []row{
			{"CPU µs a move, 5,000 games", sample.cpuPerMove, likeMoves},
		}},
		{name: "stored", Config: games(500, 0, true), oursOnly: true, stored: true, rows: []row{
			{fmt.Sprintf("CPU µs a move, 500 games with %d stored", o.Stored), sample.cpuPerMove, likeMoves},
		}},
	}
}

package faulttest

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	tableCount = 100

	// movesPerRound is how many new moves clients must see before each fault,
	// and after the last.
	movesPerRound = 300
)

// fault breaks something, and returns once every URL serves again.
type fault func(*rand.Rand)

// trial is a crowd that plays through faults. The seed fixes each client's dice
// and the timing of the faults, but not how they interleave.
type trial struct {
	urls   []string // of servers that share a store; each connection picks one
	faults []fault  // taken in turn
	rounds int
	seed   uint64
}

// crowd is what the clients of a trial share.
type crowd struct {
	urls    []string
	ledger  *ledger
	closing atomic.Bool // the clubs begin no more tournaments
	calm    atomic.Bool // the clients only follow their games
}

func (tr trial) run(t *testing.T) findings {
	all := &crowd{urls: tr.urls, ledger: newLedger()}
	site := testbed.Visit(t, tr.urls[0])
	clients, clubs := all.seat(site, tr.seed)
	ctx, cancel := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	stop := func() { cancel(); playing.Wait() }
	defer stop()
	for _, c := range clients {
		playing.Go(func() { c.run(ctx) })
	}
	for _, c := range clubs {
		playing.Go(func() { c.run(ctx) })
	}

	// await lets a run that has found something go on to report it.
	await := func(what string, holds func() bool) {
		testbed.Eventually(t, what, func() bool { return holds() || all.ledger.spoiled() })
	}
	work := func() {
		goal := all.ledger.count(moves) + movesPerRound
		await("play goes on", func() bool { return all.ledger.count(moves) >= goal })
	}
	random := rand.New(rand.NewPCG(tr.seed, 0))
	for round := range tr.rounds {
		work()
		time.Sleep(upTo(random, time.Second))
		tr.faults[round%len(tr.faults)](random)
	}
	work()
	all.closing.Store(true)
	for _, c := range clubs { // tie-breaks can make a knockout long, so it is each result that must come in time
		began := time.Now()
		for !c.done.Load() && !all.ledger.spoiled() {
			before := c.results.Load()
			await("the last tournament of "+c.settings+" goes on", func() bool { return c.done.Load() || c.results.Load() != before })
		}
		t.Logf("waited %v for the last tournament of %s, with %d games", time.Since(began).Round(time.Second), c.settings, c.results.Load())
	}
	for _, kind := range activities {
		await("there have been "+string(kind), func() bool { return all.ledger.count(kind) > 0 })
	}

	all.calm.Store(true)
	for _, c := range clients {
		await(c.name+" has caught up with the store", func() bool {
			game := c.table.current()
			stored := readStored(t, pick(random, tr.urls), game)
			return game == "" || stored != nil && stored.Seq == c.seqOf(game)
		})
	}
	stop()

	for game, seen := range all.ledger.games {
		all.ledger.audit(game, seen, readStored(t, pick(random, tr.urls), game))
	}
	for _, c := range clubs {
		c.audit(site)
	}
	t.Logf("seed %d: %d clients, %d faults, %d games, %v", tr.seed, len(clients), tr.rounds, len(all.ledger.games), all.ledger.tally)
	return all.ledger.found
}

// seat makes the tables, each with its players and a spectator, and the clubs.
func (all *crowd) seat(site *testbed.Site, seed uint64) (clients []*client, clubs []*club) {
	add := func(at *table, role role, number int) *client {
		c := &client{
			crowd: all, table: at, role: role, name: fmt.Sprint(role, " ", number),
			random: rand.New(rand.NewPCG(seed, uint64(len(clients)+1))), reached: map[string]int{},
		}
		if role != spectator {
			c.Identity = site.Person(c.name)
		}
		clients = append(clients, c)
		return c
	}
	for number := range tableCount {
		at := newTable(number)
		add(at, host, number)
		add(at, spectator, number)
		if at.create.O == protocol.Open {
			add(at, guest, number)
		}
	}
	for i, plan := range clubPlans {
		c := &club{crowd: all, clubPlan: plan, random: rand.New(rand.NewPCG(seed+1, uint64(i)))}
		for member := range membersPerClub {
			c.members = append(c.members, add(newEntrantTable(), entrant, i*membersPerClub+member).Identity)
		}
		clubs = append(clubs, c)
	}
	return clients, clubs
}

// readStored returns nil if the store has no such game.
func readStored(t *testing.T, url, game string) (state *protocol.State) {
	response, err := http.Get(url + "/v1/games/" + game)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil
	}
	if err := json.NewDecoder(response.Body).Decode(&state); err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("reading game %s gave %s (error: %v)", game, response.Status, err)
	}
	return state
}

func pick[T any](random *rand.Rand, choices []T) T {
	return choices[random.IntN(len(choices))]
}

func upTo(random *rand.Rand, most time.Duration) time.Duration {
	return time.Duration(random.Int64N(int64(most)))
}

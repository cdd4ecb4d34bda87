package viewertest

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var people = flag.Int("people", 1000, "how many play in the arena")

// warmUp lets games that began together drift apart.
const warmUp = 15 * time.Second

var (
	arenaBoard = rules.Variant{Width: 5, Height: 5, LineLength: 4}
	arenaClock = protocol.Clock{InitialMs: 180_000, IncrementMs: 2000}
)

// samples collects durations from many goroutines.
type samples struct {
	mu    sync.Mutex
	taken []time.Duration
}

func (s *samples) add(since time.Time) {
	taken := time.Since(since)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken = append(s.taken, taken)
}

// drain returns the samples in order, and starts afresh.
func (s *samples) drain() (sorted []time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	sorted, s.taken = s.taken, nil
	slices.Sort(sorted)
	return sorted
}

func percentileMs(sorted []time.Duration, percent int) float64 {
	return float64(sorted[(len(sorted)-1)*percent/100]) / float64(time.Millisecond)
}

// crowd is people on sockets, who each make a random move after 0.5 to 1.5 s.
type crowd struct {
	identities      []testbed.Identity
	conns           []protocol.Conn
	moves, pairings samples // until a move comes back; from a game's end to the next game
}

func gather(ctx context.Context, b *testing.B, site *testbed.Site) *crowd {
	c := &crowd{}
	for i := range *people {
		id := site.Person(fmt.Sprint("Person ", i))
		conn, err := protocol.Dial(ctx, site.URL, protocol.DialOptions{Token: id.Token})
		if err != nil {
			b.Fatal(err)
		}
		c.identities, c.conns = append(c.identities, id), append(c.conns, conn)
	}
	return c
}

// play is one person. Outside a tournament, each even one invites the next to game after game.
func (c *crowd) play(ctx context.Context, i int, outside bool) {
	conn, me, random := c.conns[i], c.identities[i].Player.ID, rand.New(rand.NewPCG(1, uint64(i)))
	defer conn.Close()
	invite := func() {
		if outside && i%2 == 0 {
			_ = conn.Send(ctx, &protocol.Create{Variant: arenaBoard, Clock: &arenaClock, X: protocol.Me, O: protocol.Open})
		}
	}
	var game string
	var side rules.Mark
	var board rules.Game
	var freeSince time.Time
	sent := make(chan time.Time, 1)
	answered := func() {
		if len(sent) > 0 {
			c.moves.add(<-sent)
		}
	}
	moveIfOnTurn := func(seq int) {
		if board.Turn() != side {
			return
		}
		free := board.LegalMoves()
		cell, game := free[random.IntN(len(free))], game
		time.AfterFunc(time.Duration(500+random.IntN(1000))*time.Millisecond, func() {
			sent <- time.Now()
			_ = conn.Send(ctx, &protocol.Move{Game: game, Seq: seq, X: cell.X, Y: cell.Y})
		})
	}
	for invite(); ; {
		event, err := conn.Receive(ctx)
		if err != nil {
			return
		}
		switch e := event.(type) {
		case *protocol.Turn:
			answered()
			board, _ = board.Play(rules.Cell{X: e.X, Y: e.Y})
			moveIfOnTurn(e.Seq)
		case *protocol.State:
			switch {
			case e.Status == protocol.Waiting:
				_ = c.conns[i+1].Send(ctx, &protocol.Join{Game: e.Game})
			case e.Status.Over() && e.Game == game:
				answered()
				if outside {
					_ = conn.Send(ctx, &protocol.Leave{Game: game})
				}
				game, freeSince = "", time.Now()
				invite()
			case e.Status == protocol.Play && e.Game != game:
				if !freeSince.IsZero() {
					c.pairings.add(freeSince)
				}
				game, side = e.Game, map[bool]rules.Mark{true: rules.X, false: rules.O}[e.Players.X.ID == me]
				board, _ = e.Position()
				moveIfOnTurn(e.Seq)
			}
		}
	}
}

// measureCrowd returns the times of a crowd's moves and pairings, on a server of their own.
func measureCrowd(b *testing.B, inArena bool) (moves, pairings []time.Duration) {
	server := testbed.Start(b, "--no-limits")
	defer server.Kill()
	site := testbed.Visit(b, server.URL)
	ctx, stop := context.WithCancel(b.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	c := gather(ctx, b, site)
	for i := range c.conns {
		running.Go(func() { c.play(ctx, i, !inArena) })
	}
	a := &audience{url: server.URL, http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * *viewers, DisableCompression: true}}}
	if inArena {
		a.tournament = site.StartTournament(c.identities[0], fmt.Sprintf(
			`"open":true,"format":"arena","width":%d,"height":%d,"lineLength":%d,"clock":{"initialMs":%d,"incrementMs":%d}`,
			arenaBoard.Width, arenaBoard.Height, arenaBoard.LineLength, arenaClock.InitialMs, arenaClock.IncrementMs)).ID
		for _, id := range c.identities {
			a.join(ctx, id)
		}
		site.AskTournament(c.identities[0], a.tournament, "start", "")
		a.gather(ctx, &running, a.view)
	}
	time.Sleep(warmUp)
	c.moves.drain()
	c.pairings.drain()
	time.Sleep(2 * *duration)
	if faults := a.faults.Load(); faults > 0 {
		b.Errorf("%d requests failed", faults)
	}
	return c.moves.drain(), c.pairings.drain()
}

// BenchmarkArena compares the moves of an arena that has viewers with those of the same
// people in games of their own, and reports how long the arena takes to pair someone.
func BenchmarkArena(b *testing.B) {
	for b.Loop() {
		outside, _ := measureCrowd(b, false)
		moves, pairings := measureCrowd(b, true)
		b.ReportMetric(float64(len(outside)), "outside-moves")
		b.ReportMetric(float64(len(moves)), "arena-moves")
		b.ReportMetric(percentileMs(outside, 99), "outside-p99-ms")
		b.ReportMetric(percentileMs(moves, 99), "arena-p99-ms")
		b.ReportMetric(percentileMs(moves, 99)/percentileMs(outside, 99), "p99-ratio")
		b.ReportMetric(percentileMs(pairings, 50), "pairing-p50-ms")
		b.ReportMetric(percentileMs(pairings, 100), "pairing-max-ms")
	}
}
